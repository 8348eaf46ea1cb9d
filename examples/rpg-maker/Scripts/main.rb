# frozen_string_literal: true

# Lantern Isle: a game for VX Ace's RGSS. Walk with the arrow keys, and gather the crystals.
#
# Data/Scripts.rvdata2, where the editor would keep all the scripts, only loads this file.
# While the game runs, edit a file in Effects/ and save it.

%w[art island hero crystal notice].each { |name| load "Scripts/#{name}.rb" }

# Puts the parts together, and moves them on by a frame.
class Scene
  def initialize
    # An effect on a viewport takes all that is in it. The notice is outside, so night doesn't fall on it.
    @world = Viewport.new
    @world.effect = Effect.new('Effects/night.frag')
    @island = Island.new(@world)
    @hero = Hero.new(@world, @island, *@island.places('@').first)
    @crystals = @island.places('*').map { |x, y| Crystal.new(@world, x, y) }
    @notice = Notice.new
    @notice.say("Find the #{@crystals.size} crystals to bring back the day.")
    @daylight = 0.0
  end

  def update
    @hero.update
    @crystals.each { |crystal| crystal.update(@hero) }
    gather
    follow_hero
    light
    @notice.update
  end

  private

  def gather
    found = @crystals.find { |crystal| Math.hypot(crystal.x - @hero.x, crystal.y - @hero.y) < 20 }
    return unless found

    @crystals.delete(found).dispose
    @world.flash(Color.new(190, 240, 255, 90), 20)
    @notice.say(@crystals.empty? ? 'Good morning! F12 plays again.' : "#{@crystals.size} to go.")
  end

  # Everything is placed in the island's pixels, and the viewport scrolls it all.
  def follow_hero
    @world.ox = (@hero.x - (Graphics.width / 2)).clamp(0, @island.width - Graphics.width)
    @world.oy = (@hero.y - (Graphics.height / 2)).clamp(0, @island.height - Graphics.height)
    @world.update
  end

  # Uniforms are set by name, and keep their values until they are set again.
  def light
    @daylight = [@daylight + 0.01, 1].min if @crystals.empty?
    on_screen = ->(thing) { [thing.x - @world.ox, thing.y - 20 - @world.oy] }
    @world.effect[:daylight] = @daylight
    @world.effect[:lantern] = on_screen[@hero]
    @world.effect[:crystals] = @crystals.map(&on_screen)
    @world.effect[:crystal_count] = @crystals.size
    @island.sea.effect[:scroll] = [@world.ox, @world.oy]
  end
end

rgss_main do
  scene = Scene.new
  loop do
    Input.update
    scene.update
    Graphics.update
  end
end
