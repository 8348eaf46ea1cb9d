# frozen_string_literal: true

# What drawing on a Bitmap costs. It needs no files, and runs on any RGSS runtime.

def report(name, count, &step)
  (count / 10).times(&step)
  start = Time.now
  count.times(&step)
  yield(0).get_pixel(0, 0) # a runtime that queues its drawing has to finish it
  $stdout.puts "#{name}, µs\t#{(Time.now - start) * 1e6 / count}"
end

page = Bitmap.new(544, 416)
page.fill_rect(page.rect, Color.new(40, 60, 120, 200))

icon = Bitmap.new(32, 32)
32.times { |y| 32.times { |x| icon.set_pixel(x, y, Color.new(x * 8, y * 8, 128, 8 + (x + y) * 3)) } }
part = icon.rect

# No line comes twice, so that a cache of whole lines wouldn't help.
serial = 100_000
report('draw_text, 30 characters', 5000) do |i|
  page.draw_text(8, i % 17 * 24, 528, 24, "The quick brown fox has #{serial += 1}")
  page
end

report('blt, 32×32 with alpha', 100_000) do |i|
  page.blt(i * 7 % 512, i * 13 % 384, icon, part, 200)
  page
end

report('blt then get_pixel', 100_000) do |i|
  page.blt(i * 7 % 512, i * 13 % 384, icon, part, 200)
  page.get_pixel(i * 7 % 512 + 5, i * 13 % 384 + 5)
  page
end
