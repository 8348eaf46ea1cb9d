"""The module RPG."""

from drawing import BLACK, GREEN, RED, box_of, quarters
from PIL import Image
from rpg import every_version


@every_version
def test_every_data_class_starts_whole_and_shares_nothing(rpg, version):
    script = """
        def classes(scope)
          own = scope.constants(false).map { |name| scope.const_get(name) }.grep(Class)
          own + own.flat_map { |inner| classes(inner) }
        end
        data = classes(RPG).reject { |kind| kind.name =~ /Sprite|Weather/ }
        data.each do |kind|
          first, second = Array.new(2) { [RPG::Map, RPG::Event].include?(kind) ? kind.new(3, 2) : kind.new }
          puts kind unless Marshal.dump(Marshal.load(Marshal.dump(first))) == Marshal.dump(second)
          first.instance_variables.each do |variable|
            value = first.send(variable[1..])
            next if [Integer, true, false].any? { |plain| plain === value }

            puts "#{kind} #{variable}" if value.nil? || value.frozen? || value.equal?(second.send(variable[1..]))
          end
        end
        puts data.size, RPG::Map.new(3, 2).data.zsize, RPG::Skill.new.scope, Class.respond_to?(:fields)
    """
    expected = [["32", "3", "0"], ["40", "3", "1"], ["45", "4", "1"]][version - 1]
    assert rpg.output(script, version=version) == [*expected, "false"]


def test_a_game_can_reopen_and_alias_a_data_class(rpg):
    script = """
        class RPG::BaseItem
          alias old_initialize initialize
          def initialize; old_initialize; @rarity = 3; end
          attr_reader :rarity
          def name = "[#{@name}]"
        end
        armor = RPG::Armor.new
        puts armor.rarity, armor.name, armor.etype_id, armor.features.map(&:code).inspect
        RPG::Map.new(1) rescue puts $!.class
    """
    assert rpg.output(script) == ["3", "[]", "1", "[22]", "ArgumentError"]


def test_aces_formulas(rpg):
    script = """
        damage = RPG::UsableItem::Damage.new
        damage.type = 3
        puts ['a * 4 - b * 2 + v[0]', 'b - a', 'a.missing'].map { |text| damage.formula = text; damage.eval(10, 5, [1]) }
        puts [1, 2, 99].map { |level| RPG::Class.new.exp_for_level(level) }
    """
    assert rpg.output(script) == ["-31", "0", "0", "0", "50", "2547133"]


def test_music_remembers_what_is_playing(rpg):
    script = """
        def Audio.bgm_play(*given) = puts(given.join(' '))
        def Audio.bgm_pos = 7
        def Audio.bgm_fade(time) = puts(time)
        RPG::BGM.new('town', 80, 110).play
        last = RPG::BGM.last
        RPG::BGM.fade(500)
        puts RPG::BGM.last.name.inspect, RPG::BGS.class_variable_get(:@@last).class
        last.replay
    """
    played = "Audio/BGM/town 80 110"
    assert rpg.output(script) == [f"{played} 0", "500", '""', "RPG::BGS", f"{played} 7"]


def test_the_cache_shares_a_bitmap_until_it_is_disposed_of(rpg):
    script = """
        plain, turned = RPG::Cache.character('a', 0), RPG::Cache.character('a', 120)
        puts plain.equal?(RPG::Cache.character('a', 0)), turned.equal?(RPG::Cache.character('a', 120))
        puts plain.get_pixel(0, 0).green.to_i, turned.get_pixel(0, 0).green > 250
        plain.dispose
        puts RPG::Cache.character('a', 0).width, RPG::Cache.icon('').width
        puts RPG::Cache.tile('a', 385, 0).get_pixel(0, 0).green.to_i
    """
    files = {"Graphics/Characters/a.png": quarters(), "Graphics/Tilesets/a.png": quarters((64, 64))}
    assert rpg.output(script, version=1, files=files) == ["true", "true", "0", "true", "8", "32", "255"]


def test_a_sprites_effects_run_their_course(rpg):
    script = """
        sprite = RPG::Sprite.new
        [[:whiten], [:appear], [:escape], [:collapse], [:damage, -12, true]].each do |effect|
          sprite.send(*effect)
          frames = 0
          (sprite.update; frames += 1) while sprite.effect?
          puts "#{frames} #{sprite.opacity}"
        end
    """
    assert rpg.output(script, version=1) == ["16 255", "16 255", "32 0", "48 0", "40 0"]


def test_a_sprite_plays_an_animation_and_frees_its_bitmap(rpg):
    sheet = Image.new("RGBA", (384, 192))
    sheet.paste(RED, (90, 90, 102, 102))
    sheet.paste(GREEN, (282, 90, 294, 102))
    script = """
        animation = RPG::Animation.new
        animation.animation_name, animation.frame_max = 'hit', 2
        animation.frames = Array.new(2) do |pattern|
          frame = RPG::Animation::Frame.new
          frame.cell_data = Table.new(1, 8)
          [pattern, 10, 0, 200, 0, 0, 255, 0].each_with_index { |value, i| frame.cell_data[0, i] = value }
          frame
        end
        sprite = RPG::Sprite.new
        sprite.bitmap = Bitmap.new(40, 40)
        sheet = RPG::Cache.animation('hit', 0)
        sprite.animation(animation, true)
        sprite.x, sprite.y = 100, 50
        Graphics.update
        2.times { sprite.update; Graphics.update }
        Graphics.frame_count = 0
        sprite.update
        raise 'not over' if sprite.effect? || !sheet.disposed?
    """
    image = rpg.capture(script, version=1, files={"Graphics/Animations/hit.png": sheet})
    assert box_of(image, RED) is None
    assert box_of(image.crop((122, 62, 138, 78)), GREEN) == (0, 0, 16, 16)
    assert image.getpixel((115, 70)) == BLACK


def test_weather_falls_and_stops(rpg):
    script = """
        weather = RPG::Weather.new
        weather.type, weather.max = 3, 20.5
        sprites = weather.instance_variable_get(:@sprites)
        weather.update
        before = sprites.map(&:y)
        weather.update
        puts sprites.count(&:visible), sprites.zip(before).map { |drop, y| drop.y - y }.select(&:positive?).tally.max_by(&:last)[0]
        weather.max = 0
        puts sprites.count(&:visible)
        weather.dispose
        puts sprites.all?(&:disposed?)
    """
    assert rpg.output(script, version=1) == ["20", "8", "0", "true"]
