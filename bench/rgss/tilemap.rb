# frozen_string_literal: true

# What a scrolling map costs at two sizes, with a cell changed in each frame. It needs no files, and runs on
# any RGSS runtime.

XP = Tilemap.method_defined?(:tileset)
FRAMES = 300

def sheet(width, height, inset)
  bitmap = Bitmap.new(width, height)
  (width * height / 1024).times do |i|
    row, column = i.divmod(width / 32)
    side = 32 - (2 * inset)
    color = Color.new(i * 37 % 256, i % 256, 99)
    bitmap.fill_rect((column * 32) + inset, (row * 32) + inset, side, side, color)
  end
  bitmap
end

# Animated water and ground in patches, with a thing on every fifth cell. Half of those stand over characters.
def cells(width, height)
  data = Table.new(width, height, 4)
  grounds, thing = XP ? [[48, 96], 384] : [[2048, 2816], 0]
  height.times do |y|
    width.times do |x|
      data[x, y, 0] = grounds[((x / 5) + (y / 5)) % 2] + rand(47)
      data[x, y, 2] = thing + 1 + rand(16) if rand(5) == 0
    end
  end
  data
end

def tilemap
  map = Tilemap.new
  flags = Table.new(8192)
  (1..8).each { |i| XP ? flags[384 + i] = 1 + (i % 3) : flags[i] = 0x10 }
  if XP
    7.times { |i| map.autotiles[i] = sheet(i == 0 ? 384 : 96, 128, 0) }
    map.tileset = sheet(256, 512, 4)
    map.priorities = flags
  else
    9.times { |i| map.bitmaps[i] = sheet(512, 512, i < 5 ? 0 : 4) }
    map.respond_to?(:flags=) ? map.flags = flags : map.passages = flags
  end
  map
end

def scroll(map)
  FRAMES.times do |frame|
    map.ox += 4
    map.oy += 2
    map.map_data[frame % 20, 3, 0] += frame % 40 < 20 ? 1 : -1
    map.update
    Graphics.frame_reset # so that no frame is skipped
    Graphics.update
  end
end

srand(1)
Graphics.frame_rate = 120
[[20, 15], [500, 500]].each do |width, height|
  map = tilemap
  map.map_data = cells(width, height)
  scroll(map)
  start = Time.now
  scroll(map)
  each = (Time.now - start) * 1e3 / FRAMES
  $stdout.puts "#{XP ? 'XP' : 'VX'} map of #{width}×#{height}, ms a frame\t#{each}"
  map.dispose
end
