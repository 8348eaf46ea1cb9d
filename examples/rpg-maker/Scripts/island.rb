# frozen_string_literal: true

# The map: a Tilemap, over a sea that a shader draws.
class Island
  TILE = 32

  # Each letter is a corner between four tiles:
  # ~ sea   . sand   , grass   f flowers   T a tree   * a crystal   @ the hero
  PLAN = <<~MAP.split
    ~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~.......~~~~~....~~~
    ~~~~~...,,,,,...~~..,,..~~
    ~~~~..,,,T,,f,,.....,*,.~~
    ~~~..,,,,,,,,T,,,...,,f.~~
    ~~~.,,T,,f,,,,,,,,.~....~~
    ~~~.,,,,,,,*,,,T,,.~~~~~~~
    ~~~..,f,T,,,,f,,,..~~~~~~~
    ~~~~..,,,,f,,,,,..~~~~~~~~
    ~~~~~...,,,,@,f..~~~...~~~
    ~~~~~~~..,,,,,,.....,,..~~
    ~~~~~~~~...,f,,,*,,,,T,.~~
    ~~~....~~~..,,,,,,f,,,,.~~
    ~~..,,..~~~..,,T,,,,,f..~~
    ~~.,*f,......,,,,,,*,..~~~
    ~~..,,..~~~~...,,,....~~~~
    ~~~....~~~~~~~......~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~
    ~~~~~~~~~~~~~~~~~~~~~~~~~~
  MAP
  COLUMNS = PLAN.first.size - 1
  ROWS = PLAN.size - 1

  attr_reader :sea

  def initialize(viewport)
    # A node with nothing of its own to draw. Its effect fills the screen.
    @sea = Node.new(viewport)
    @sea.z = -1
    @sea.effect = Effect.new('Effects/sea.frag')

    @tilemap = Tilemap.new(viewport)
    @tilemap.bitmaps[5] = Art.tiles # sheet B, whose tiles count from 0
    @tilemap.map_data = @cells = Table.new(COLUMNS, ROWS, 3)
    @tilemap.flags = Table.new(8192)
    Art::TREE.first.each { |tile| @tilemap.flags[tile] = 0x10 } # in front of characters
    lay_ground
    plant
  end

  def width = COLUMNS * TILE
  def height = ROWS * TILE

  # Where a letter is, in pixels.
  def places(letter)
    corners(letter).map { |x, y| [x * TILE, y * TILE] }
  end

  def walkable?(x, y)
    nearest_corner = PLAN[(y + (TILE / 2)) / TILE][(x + (TILE / 2)) / TILE]
    nearest_corner != '~' && !Art::TREE.last.include?(@cells[x / TILE, y / TILE, 2])
  end

  private

  def corners(letter)
    [*0..COLUMNS].product([*0..ROWS]).select { |x, y| PLAN[y][x] == letter }
  end

  # There is a tile of sand, and one of grass, for each set of corners that it can cover.
  def lay_ground
    [*0...COLUMNS].product([*0...ROWS]).each do |x, y|
      letters = [PLAN[y][x], PLAN[y][x + 1], PLAN[y + 1][x], PLAN[y + 1][x + 1]]
      shape = ->(bare) { (0..3).sum { |corner| bare.include?(letters[corner]) ? 0 : 1 << corner } }
      @cells[x, y, 0] = Art::SAND + shape['~']
      @cells[x, y, 1] = Art::GRASS + shape['~.']
    end
  end

  def plant
    corners('f').each { |x, y| @cells[x - 1, y - 1, 2] = Art::FLOWERS }
    corners('T').product([0, 1], [0, 1]).each do |(x, y), row, column|
      @cells[x - 1 + column, y - 1 + row, 2] = Art::TREE[row][column]
    end
  end
end
