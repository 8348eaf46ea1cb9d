# frozen_string_literal: true

# Paints the game's bitmaps, which most games would load from Graphics/. A dot of the art is 2x2 pixels.
module Art
  # The numbers of the tiles. Sand and grass each have 16: add a bit for each corner that is covered.
  SAND = 16
  GRASS = 32
  FLOWERS = 1
  TREE = [[2, 3], [10, 11]].freeze

  HERO_COLORS = { 'o' => 0x2a1f3d, 'r' => 0xd9485a, 'd' => 0x9c2f52, 's' => 0xffd9b0, 'h' => 0x8a5232,
                  'y' => 0xffe98a }.freeze
  # Facing down, left and up, side by side. The feet are added to each step.
  HERO = <<~DOTS.lines.map(&:split).transpose
    ......oooo...... ......oooo...... ......oooo......
    ....oorrrroo.... ....oorrrroo.... ....oorrrroo....
    ...orrrrrrrro... ...orrrrrrrro... ...orrrrrrrro...
    ...orhhhhhhro... ...ohhhhrrrrdo.. ...orrrrrrrro...
    ..orhsssshhhro.. ...osshhhrrrdo.. ..orrrrrrrrrro..
    ..orssossossro.. ...ososshrrrdo.. ..orrrrrrrrrdo..
    ..odssossossdo.. ...ososssdrddo.. ..odrrrrrrrddo..
    ...odssssssdo... ....ossssdddo... ...oddrrrdddo...
    ....oddddddo.... .....oddddoo.... ....oddddddo....
    ...orrryyrrroo.. ..o.orrrrrdo.... ..oorrrddrrro...
    ..osrrrrrrrsoyo. .oyosrrrrrdo.... .oyosrrrrrrrso..
    ...odrrrrrrdoyo. .oyoodrrrrddo... .oyodrrrrrrdo...
    ...oddddddddoo.. ..o.odddddddo... ..ooddddddddo...
    ....oooooooo.... .....ooooooo.... ....oooooooo....
  DOTS

  class << self
    def tiles
      sheet = Bitmap.new(512, 512)
      16.times do |shape|
        tile(sheet, SAND + shape) { |x, y| sand(x, y, cover(shape, x, y)) }
        tile(sheet, GRASS + shape) { |x, y| grass(x, y, cover(shape, x, y)) }
      end
      tile(sheet, FLOWERS) { |x, y| flowers(x, y) }
      tile(sheet, TREE[0][0], 32) { |x, y| crown(x, y) || trunk(x, y) }
      sheet
    end

    def hero
      sheet = Bitmap.new(96, 128)
      down, left, up = HERO
      [down, left, left.map(&:reverse), up].each_with_index do |body, row|
        [%w[.....oo..oo..... .....oo.........], %w[.....oo..oo..... .....oo..oo.....],
         %w[.....oo..oo..... .........oo.....]].each_with_index do |feet, step|
          dots = body + feet
          paint(sheet, step * 32, row * 32, 16) { |x, y| HERO_COLORS[dots[y][x]] }
        end
      end
      sheet
    end

    # The background is at the top left of a skin, and the frame beside it.
    def windowskin
      skin = Bitmap.new(128, 128)
      skin.gradient_fill_rect(0, 0, 64, 64, color(0x33285c), color(0x14122b), true)
      paint(skin, 64, 0, 32) do |x, y|
        near, far = [[x, 31 - x].min, [y, 31 - y].min].minmax
        [0x14122b, 0xf0cd87, 0x8a5a3c][far < 3 ? near + far - 2 : near] if near + far > 1
      end
      skin
    end

    private

    # The block gives each dot's colour: 0xRRGGBB, that with an opacity, or nil.
    def paint(bitmap, left, top, side)
      [*0...side].repeated_permutation(2) do |x, y|
        dot = yield(x, y)
        bitmap.fill_rect(left + (x * 2), top + (y * 2), 2, 2, color(*dot)) if dot
      end
    end

    def tile(sheet, number, side = 16, &) = paint(sheet, number % 8 * 32, number / 8 * 32, side, &)

    def color(rgb, opacity = 255) = Color.new(rgb >> 16, (rgb >> 8) & 255, rgb & 255, opacity)

    # From 0 to 1, and always the same for one place.
    def noise(x, y) = (Math.sin((x * 127.1) + (y * 311.7)) * 43_758.5) % 1

    # How far inland a dot is: 1 at the corners that the shape covers, and 0 at the others.
    def cover(shape, x, y)
      across, down = [x, y].map { |at| (at + 0.5) / 16 }
      weights = [1 - down, down].product([1 - across, across]).map { |a, b| a * b }
      (0..3).sum { |corner| shape[corner] * weights[corner] }
    end

    def sand(x, y, inland)
      case inland + (0.03 * Math.sin((x + y) * Math::PI / 4))
      when 0.52.. then noise(x, y) < 0.07 ? 0xdcbf84 : 0xf0d9a0
      when 0.42.. then 0xcfb07c
      when 0.34.. then [0xffffff, 220]
      when 0.2.. then [0x9fe8e0, 120]
      when 0.08.. then [0x9fe8e0, 50]
      end
    end

    def grass(x, y, inland)
      case inland + (0.12 * noise(x, y))
      when 0.56.. then [noise(y, x), noise(y - 1, x)].min < 0.012 ? 0x86cc66 : 0x63b155
      when 0.46.. then 0x468f4e
      end
    end

    def flowers(x, y)
      petals = { [4, 9] => 0xffffff, [11, 6] => 0xffa9c9, [10, 13] => 0xffffff }
      petals.each do |(left, top), petal|
        distance = (x - left).abs + (y - top).abs
        return [0xffd24a, petal][distance] if distance < 2
      end
      nil
    end

    # Balls of leaves, from the front one back, each lit from its top left.
    def crown(x, y)
      [[16, 17, 7], [8, 16, 6.5], [24, 16, 6.5], [16, 9, 9]].each do |left, top, radius|
        next if Math.hypot(x - left, y - top) > radius

        shade = (Math.hypot(x - left + 2, y - top + 3) / radius * 2.6) + (0.7 * noise(x, y))
        return [0x7fcf6a, 0x4aa857, 0x2f8050, 0x1f5a48][shade.clamp(0, 3)]
      end
      nil
    end

    def trunk(x, y)
      return x < 16 ? 0x8a5a3c : 0x5c3a30 if y.between?(20, 28) && (x - 15.5).abs < (y > 26 ? 3 : 2)

      [0x10281f, 80] if Math.hypot((x - 16) / 12.0, (y - 27) / 4.0) < 1
    end
  end
end
