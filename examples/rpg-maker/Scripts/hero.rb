# frozen_string_literal: true

# A sprite that walks. Its sheet is laid out as RPG Maker's are: three steps across, and four directions down.
class Hero < Sprite
  SPEED = 2
  # By Input.dir4: the row of the sheet, then the way to go.
  DIRECTIONS = { 2 => [0, 0, 1], 4 => [1, -1, 0], 6 => [2, 1, 0], 8 => [3, 0, -1] }.freeze

  def initialize(viewport, island, x, y)
    super(viewport)
    @island = island
    @row = 0
    self.bitmap = Art.hero
    self.x = x
    self.y = y
    self.z = 100
    self.ox = 16
    self.oy = 30 # its feet
  end

  def update
    super
    row, across, down = DIRECTIONS[Input.dir4]
    walk(row, across * SPEED, down * SPEED) if row
    step = row ? [0, 1, 2, 1][Graphics.frame_count / 8 % 4] : 1
    src_rect.set(step * 32, @row * 32, 32, 32)
  end

  private

  def walk(row, across, down)
    @row = row
    return unless @island.walkable?(x + across, y + down)

    self.x += across
    self.y += down
  end
end
