# frozen_string_literal: true

# What a frame of 2,000 moving sprites costs. It needs no files, and runs on any RGSS runtime.

def ball(hue)
  bitmap = Bitmap.new(32, 32)
  32.times { |y| 32.times { |x| bitmap.set_pixel(x, y, Color.new(x * 8, y * 8, hue, 8 + (x + y) * 3)) } }
  bitmap
end

def play(sprites, frames)
  frames.times do |frame|
    sprites.each_with_index do |sprite, i|
      sprite.x = (i * 37 + frame * (1 + i % 3)) % (Graphics.width - 32)
      sprite.y = (i * 53 + frame * (1 + i % 5)) % (Graphics.height - 32)
    end
    Graphics.frame_reset # so that no frame is skipped
    Graphics.update
  end
  Graphics.snap_to_bitmap.get_pixel(0, 0) # a runtime that queues its drawing has to finish it
end

def report(name, bitmaps)
  sprites = Array.new(2000) { |i| Sprite.new.tap { |sprite| sprite.bitmap = bitmaps[i % bitmaps.size] } }
  play(sprites, 20)
  start = Time.now
  play(sprites, 120)
  $stdout.puts "#{name}, ms a frame\t#{(Time.now - start) * 1000 / 120}"
  sprites.each(&:dispose)
end

Graphics.frame_rate = 120
report('2,000 moving 32×32 sprites', [ball(128)])
report('the same with a bitmap each', Array.new(2000) { |i| ball(i % 256) })
