# frozen_string_literal: true

using Molt::Native::Originals

module RPG
  # Shares the bitmaps of a game's graphics, and loads again any that has been disposed of.
  module Cache
    @cache = {}

    # The bitmap under `key`, which the block makes if there is none. Games replace @cache, so it is read each
    # time.
    kept = lambda do |key, &make|
      bitmap = @cache[key]
      bitmap.nil? || bitmap.disposed? ? @cache[key] = make.call : bitmap
    end

    define_singleton_method(:load_bitmap) do |folder, name, hue = 0|
      path = folder + name
      plain = kept.call(path) { name == '' ? Bitmap.new(32, 32) : Bitmap.new(path) }
      hue == 0 ? plain : kept.call([path, hue]) { plain.clone.tap { |copy| copy.hue_change(hue) } } # rubocop:disable Style/NumericPredicate
    end

    define_singleton_method(:tile) do |name, tile_id, hue|
      kept.call([name, tile_id, hue]) do
        row, column = (tile_id - 384).divmod(8)
        tile = Bitmap.new(32, 32)
        tile.blt(0, 0, tileset(name), Rect.new(column * 32, row * 32, 32, 32))
        tile.hue_change(hue)
        tile
      end
    end

    %w[animation battler character fog panorama].each do |kind|
      define_singleton_method(kind) { |name, hue| load_bitmap("Graphics/#{kind.capitalize}s/", name, hue) }
    end
    %w[autotile battleback gameover icon picture tileset title windowskin].each do |kind|
      define_singleton_method(kind) { |name| load_bitmap("Graphics/#{kind.capitalize}s/", name) }
    end

    def self.clear
      @cache = {}
      GC.start
    end
  end
end
