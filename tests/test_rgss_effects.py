"""Effect and Geometry, their page of the manual, and examples/rpg-maker."""

import json
import re
import runpy
import shutil
import textwrap

from drawing import BLACK, BLUE, GREEN, RED, WHITE, YELLOW, backend_flags, both_backends, near, quarters
from harness import ROOT, Running
from rpg import MOLT_RGSS, every_version

CYAN, MAGENTA = (0, 255, 255), (255, 0, 255)
EXAMPLE = ROOT / "examples/rpg-maker"

HELPERS = """
Graphics.resize_screen(32, 32) if Graphics.respond_to?(:resize_screen)
$everything = Molt::Node.new

def solid(*color, side: 8)
  Bitmap.new(side, side).tap { |bitmap| bitmap.fill_rect(bitmap.rect, Color.new(*color)) }
end

def sprite(bitmap, parent = $everything, **values)
  Sprite.new.tap { |made| { parent:, bitmap:, **values }.each { |name, value| made.send("#{name}=", value) } }
end

def viewport(*rect, **values)
  Viewport.new(*rect).tap do |made|
    { parent: $everything, **values }.each { |name, value| made.send("#{name}=", value) }
  end
end

# A square of two triangles, with all of its bitmap on it.
def square(side, color = nil, **values)
  made = Molt::Geometry.new
  { parent: $everything, capacity: 2, **values }.each { |name, value| made.send("#{name}=", value) }
  [[0, 0], [1, 0], [0, 1], [0, 1], [1, 0], [1, 1]].each_with_index do |(u, v), index|
    made.set_position(*index.divmod(3), Vector3.new(u * side, v * side, 0))
    made.set_texcoord(*index.divmod(3), Vector2.new(u, v))
    made.set_color(*index.divmod(3), Color.new(*color)) if color
  end
  made
end

def shader(result, declarations = '')
  Molt::Effect.new("uniform sampler2D picture; #{declarations} layout(location = 0) in vec2 uv; out vec4 result;
                    void main() { vec4 color = texture(picture, uv); result = #{result}; }")
end

def invert = shader('vec4(1.0 - color.rgb, color.a)')

def look(name, *points)
  screen = Bitmap.new(32, 32)
  $everything.render(screen, Color.new(0, 0, 0))
  colors = points.map { |point| screen.get_pixel(*point) }.map { |c| [c.red, c.green, c.blue].map(&:to_i) }
  puts "#{name}\t#{colors.inspect}"
end

def see(...)
  look(...)
  $everything.dispose
  $everything = Molt::Node.new
end

def refused(name)
  yield
  puts "#{name}\t\\"allowed\\""
rescue StandardError => e
  puts "#{name}\t#{"#{e.class}: #{e.message}".inspect}"
end

QUARTERS = Bitmap.new('quarters')
FOUR = [[1, 1], [6, 1], [1, 6], [6, 6]]
"""

# As URGE has its stages.
STAGES = """
VERTEX = '#version 450
layout(location = 0) in vec4 in_position;
layout(location = 1) in vec2 in_texcoord;
layout(location = 2) in vec4 in_color;
layout(set = 0, binding = 0) uniform SceneData { mat4 view_proj_mat; } u_scene;
layout(set = 1, binding = 0) uniform ObjectData { mat4 model_mat; } u_object;
layout(location = 0) out vec2 v_texcoord;
layout(location = 1) out vec4 v_color;
layout(location = 2) out vec2 v_local;
void main() {
  v_texcoord = in_texcoord;
  v_color = in_color;
  v_local = in_position.xy;
  gl_Position = u_scene.view_proj_mat * u_object.model_mat * in_position;
}'

def stages(result = 'texel * v_color', *blend)
  Effect.new(VERTEX, "#version 450
    layout(location = 0) in vec2 v_texcoord;
    layout(location = 1) in vec4 v_color;
    layout(location = 2) in vec2 v_local;
    layout(set = 2, binding = 7) uniform Floats { vec3 first; float second; vec4 third; } floats;
    layout(binding = 3, set = 2) uniform Ints { ivec4 ints; };
    // layout(set = 2, binding = 9) uniform sampler u_sampler;
    layout(set = 2, binding = 0) uniform texture2D u_image;
    layout(set = 2, binding = 1) uniform sampler u_sampler;
    layout(set = 2, binding = 4) uniform texture2D other;
    layout(location = 0) out vec4 o_color;
    void main() { vec4 texel = texture(sampler2D(u_image, u_sampler), v_texcoord); o_color = #{result}; }", *blend)
end
"""


def seen(rpg, script, *flags, files=None, **options):
    """What each `see`, `look` and `refused` of the script found, by its name."""
    files = {"quarters.png": quarters(), **(files or {})}
    lines = rpg.output(HELPERS + textwrap.dedent(script), *flags, files=files, **options)
    found = {name: json.loads(value) for name, value in (line.split("\t") for line in lines)}
    return {name: value if isinstance(value, str) else [*map(tuple, value)] for name, value in found.items()}


def close_to(**expected):
    return {name: [near(color) for color in colors] for name, colors in expected.items()}


@both_backends
def test_a_sprites_effect_lands_as_the_sprite_would(rpg, backend):
    script = """
        sprite(QUARTERS, effect: invert, x: 4)
        see :plain, [3, 1], [5, 1], [10, 1], [5, 6], [10, 6], [12, 1]
        sprite(QUARTERS, effect: invert, mirror: true, zoom_x: 2, zoom_y: 2)
        see :mirrored, [1, 1], [14, 1], [1, 14], [14, 14]
        sprite(QUARTERS, effect: invert, angle: 90, y: 8)
        see :turned, *FOUR
        sprite(QUARTERS, effect: shader('vec4(uv, color.r, 1)'), src_rect: Rect.new(4, 4, 4, 4))
        see :region, [0, 0], [3, 1], [4, 0]
        sprite(QUARTERS, effect: invert, src_rect: Rect.new(-4, 4, 16, 16))
        see :overhang, [3, 1], [5, 1], [10, 1], [12, 1], [5, 4]
        sprite(solid(255, 0, 0, 102), effect: invert)
        see :straight, [0, 0]
        sprite(QUARTERS, effect: invert, opacity: 51)
        see :faded, [0, 0]
        sprite(QUARTERS, effect: shader('vec4(tint.a, 0, 0, 1)', 'layout(location = 1) in vec4 tint;'), opacity: 51)
        see :takes_opacity, [0, 0]
        sprite(QUARTERS, effect: invert, tone: Tone.new(100, -55, 0), color: Color.new(0, 0, 0, 51))
        see :toned, [0, 0], [8, 0]
        sprite(QUARTERS, effect: invert, bush_depth: 4, bush_opacity: 51)
        see :bush, *FOUR
        sprite(QUARTERS, effect: invert, wave_amp: 4, wave_phase: 90)
        see :wave, [3, 1], [5, 1], [10, 1]
        sprite(solid(100, 100, 100, side: 32))
        sprite(solid(235, 245, 255), effect: invert, blend_type: 1)
        sprite(solid(235, 245, 255), effect: invert, blend_type: 2, x: 8)
        see :blends, [0, 0], [8, 0]
        sprite(QUARTERS, sprite(QUARTERS, effect: invert), x: 8)
        see :child, [0, 0], [8, 0]
        sprite(QUARTERS, viewport(2, 0, 3, 8), effect: invert, opacity: 51)
        see :clipped, [1, 0], [2, 0], [5, 0]
        changing = sprite(solid(255, 0, 0), effect: invert)
        look :before, [0, 0]
        changing.bitmap.set_pixel(0, 0, Color.new(0, 255, 0))
        look :drawn_on, [0, 0], [1, 0]
        changing.effect = nil
        see :removed, [0, 0]
        tall = Bitmap.new(8, 9000)
        tall.blt(0, 8190, QUARTERS, QUARTERS.rect)
        sprite(tall, effect: invert, src_rect: Rect.new(0, 8190, 8, 8))
        see :tall, *FOUR
    """
    assert seen(rpg, script, *backend_flags(backend)) == close_to(
        plain=[BLACK, CYAN, MAGENTA, YELLOW, BLUE, BLACK],
        mirrored=[MAGENTA, CYAN, BLUE, YELLOW],
        turned=[MAGENTA, BLUE, CYAN, YELLOW],
        region=[(32, 32, 255), (223, 96, 255), BLACK],
        overhang=[BLACK, YELLOW, BLUE, BLACK, BLACK],
        straight=[(0, 102, 102)],
        faded=[(0, 51, 51)],
        takes_opacity=[(51, 0, 0)],
        toned=[(80, 160, 204), BLACK],
        bush=[CYAN, MAGENTA, (51, 51, 0), (0, 0, 51)],
        wave=[BLACK, CYAN, MAGENTA],
        blends=[(120, 110, 100), (80, 90, 100)],
        child=[CYAN, RED],
        clipped=[BLACK, (0, 51, 51), BLACK],
        before=[CYAN],
        drawn_on=[MAGENTA, CYAN],
        removed=[GREEN],
        tall=[CYAN, MAGENTA, YELLOW, BLUE],
    )


@both_backends
def test_any_other_nodes_effect_takes_its_subtree(rpg, backend):
    script = """
        sprite(solid(0, 0, 100, side: 32))
        sprite(QUARTERS, viewport(8, 8, 16, 5, ox: 2, effect: invert))
        see :viewport, [7, 8], [9, 8], [10, 8], [10, 12], [10, 13], [20, 8]
        viewport(8, 4, 16, 8, effect: shader('vec4(uv, resolution.x / 255.0, 1)', 'uniform vec2 resolution;'))
        see :coordinates, [8, 4], [23, 11], [24, 11]
        sprite(QUARTERS, viewport(0, 0, 8, 8, effect: invert, tone: Tone.new(50, -55, 0)))
        see :toned_after, [0, 0]
        turned = viewport(0, 0, 8, 8, effect: invert, position: Vector3.new(8, 0, 0))
        turned.quaternion = Vector4.new(0, 0, 1, 1)
        sprite(QUARTERS, turned)
        see :turned, *FOUR
        sprite(QUARTERS, viewport(-4, 0, 99_999, 99_999, effect: invert))
        see :huge, [0, 0], [4, 0]

        group = Node.new($everything)
        group.effect = shader('texture(picture, uv - vec2(8, 0) / resolution).gbra', 'uniform vec2 resolution;')
        group.position.set(2, 8, 0)
        sprite(QUARTERS, group)
        sprite(QUARTERS, group, effect: invert, y: 8)
        see :group, [2, 8], [10, 8], [10, 16]
        inner = Node.new(viewport(4, 4, 6, 6, effect: invert))
        inner.effect = shader('color.gbra')
        sprite(QUARTERS, inner)
        see :nested, [3, 3], [4, 4], [9, 4], [10, 4]
        plane = Plane.new(viewport(0, 0, 12, 8))
        plane.bitmap = QUARTERS
        plane.effect = invert
        see :plane, [0, 0], [8, 0], [12, 0]
        window = Window.new(0, 0, 32, 32)
        window.parent = $everything
        window.contents = QUARTERS
        window.effect = invert
        see :window, [12, 12], [19, 12]
    """
    under = (0, 0, 100)
    assert seen(rpg, script, *backend_flags(backend)) == close_to(
        viewport=[under, CYAN, MAGENTA, BLUE, under, under],
        coordinates=[(8, 16, 16), (247, 239, 16), BLACK],
        toned_after=[(50, 200, 255)],
        turned=[YELLOW, CYAN, BLUE, MAGENTA],
        huge=[MAGENTA, BLACK],
        group=[BLACK, BLUE, YELLOW],
        nested=[BLACK, YELLOW, CYAN, BLACK],
        plane=[CYAN, CYAN, BLACK],
        window=[CYAN, MAGENTA],
    )


@both_backends
def test_values_reach_the_shader_by_name(rpg, backend):
    script = """
        def shown(name, result, declarations, at: [[0, 0]], **values)
          effect = shader("vec4(#{result}, 1)", declarations)
          values.each { |key, value| effect[key] = value }
          yield effect if block_given?
          GC.start
          sprite(QUARTERS, effect:)
          see name, *at
        end

        shown :scalars, 'a, b / 255.0, c', 'uniform float a; uniform int b; uniform bool c;', a: 0.2, b: 7, c: true
        shown :vectors, 'a.y, b.z, c.w', 'uniform vec2 a; uniform vec3 b; uniform vec4 c;',
              a: Vector2.new(0, 0.2), b: Color.new(0, 0, 9), c: Tone.new(0, 0, 0, 30)
        shown :compound, 'm[1][0], a[1].y + a[2].x, light.tint.g',
              'uniform mat3 m; uniform vec2 a[3]; struct Light { float reach; vec3 tint; }; uniform Light light;',
              m: [[0, 0, 0], [0.2, 0, 0], [0, 0, 0]], a: [Vector2.new(1), [1, 0.4]], 'light.tint' => [0, 0.6, 0]
        shown(:left_out, 'a, b, c', 'uniform float a, b = 0.2, c = 0.4, unread;', b: 1, c: 1, unread: 1) do |effect|
          effect[:c] = nil
        end
        shown :texture, 'texture(more, uv).rg, color.r', 'uniform sampler2D more;', more: solid(255, 100, 0, 102)
        shown :disposed, 'texture(more, uv).rgb', 'uniform sampler2D more;', more: solid(9, 9, 9).tap(&:dispose)
        beyond = 'texture(picture, vec2(0.5, 1.25)).rgb'
        shown(:repeat, beyond, '') { |effect| effect.set_sampling(:picture, :linear, :repeat) }
        shown(:mirror, beyond, '') { |effect| effect.set_sampling('picture', :linear, :mirror) }
        6.times { Graphics.update }
        shown :inputs, 'time * 2.0, resolution / 255.0', 'uniform float time; uniform vec2 resolution;'

        first = shader('tint', 'uniform vec4 tint;')
        first[:tint] = Color.new(255, 0, 0)
        second = first.dup
        third = first.dup
        third[:tint] = Color.new(0, 0, 255)
        first[:tint] = Color.new(0, 255, 0)
        [first, second, third].each_with_index { |effect, index| sprite(QUARTERS, effect:, x: index * 8) }
        see :copies, [0, 0], [8, 0], [16, 0]

        toy = Effect.new('void mainImage(out vec4 o, vec2 at) {
          o = vec4(texture(iChannel0, at / iResolution.xy).r, texture(iChannel1, at / 8.0).g, at.y / 8.0, 0); }')
        toy[:iChannel1] = QUARTERS
        holed = QUARTERS.dup
        holed.clear_rect(7, 7, 1, 1)
        sprite(holed, effect: toy, x: 8)
        see :shadertoy, [8, 0], [15, 0], [8, 7], [15, 7]
    """
    assert seen(rpg, script, *backend_flags(backend)) == close_to(
        scalars=[(51, 7, 255)],
        vectors=[(51, 9, 30)],
        compound=[(51, 102, 153)],
        left_out=[(0, 255, 102)],
        texture=[(102, 40, 255)],
        disposed=[WHITE],
        repeat=[(128, 128, 0)],
        mirror=[(128, 128, 128)],
        inputs=[(51, 8, 8)],
        copies=[GREEN, RED, BLUE],
        shadertoy=[(255, 0, 239), (0, 255, 239), (0, 0, 16), BLACK],
    )


@both_backends
def test_urges_form_has_its_own_vertices_slots_and_blending(rpg, backend):
    script = """
        sprite(QUARTERS, effect: stages, x: 8, ox: 4, zoom_x: 2, opacity: 51, tone: Tone.new(0, 0, 255))
        see :sprite, [0, 0], [15, 0], [16, 0]
        sprite(QUARTERS, effect: stages('vec4(v_texcoord, v_local.x / 4.0, 1)'), src_rect: Rect.new(4, 0, 4, 4),
                         mirror: true, x: 8)
        see :vertices, [8, 0], [11, 3]

        effect = stages('vec4(floats.second + floats.third.x, ints.y / 255.0, texel.b, 1)')
        sprite(QUARTERS, effect:)
        look :unset, [0, 0]
        effect.set_float(7, [0, 0, 0, 0.2])
        effect.set_int(3, [0, 77] + [0] * 99)
        effect.set_texture(0, solid(0, 0, 9))
        effect.set_sampler(1, QUARTERS)
        look :set, [0, 0]
        effect.set_block(7, [0, 0, 0, 0.2, 0.4].pack('f*'))
        effect.set_texture(0, nil)
        see :block, [0, 0]
        sprite(QUARTERS, effect: stages('texture(sampler2D(other, u_sampler), v_texcoord)'))
        see :white, [0, 0]

        effect = stages('texel.gbra')
        effect.set_texture(0, solid(9, 9, 9))
        sprite(QUARTERS, viewport(8, 8, 16, 6, oy: 2, effect:))
        see :viewport, [8, 8], [8, 10], [8, 14]
        square(8, [255, 0, 0, 102], effect: stages('vec4(v_color.r, v_local.y / 8.0, 0, 1)'),
                                    position: Vector3.new(8, 8, 5000))
        see :geometry, [8, 8], [7, 8]

        sprite(solid(100, 100, 100, side: 32))
        ['', 'Normal', 'addition', 'subtract', 'none', 'src_color=dst; dst_color = zero', 'op_color=max,', 'dst=one']
          .each_with_index do |blend, index|
          sprite(solid(0, 0, 0, side: 1), effect: stages('vec4(0.2, 0, 0.6, 0.6)', blend), x: index, blend_type: 2)
        end
        see :blends, *(0..7).map { |x| [x, 0] }
    """
    normal, added = (91, 40, 193), (151, 100, 253)
    found = seen(rpg, STAGES + textwrap.dedent(script), *backend_flags(backend))
    del found["blends"][4]  # its alpha is not 1, so what is read back is divided by that
    assert found == close_to(
        sprite=[(51, 0, 0), (0, 51, 0), BLACK],
        vertices=[(239, 16, 32), (143, 112, 223)],
        unset=[BLACK],
        set=[(51, 77, 9)],
        block=[(153, 77, 255)],
        white=[WHITE],
        viewport=[BLUE, GREEN, BLACK],
        geometry=[(102, 16, 0), BLACK],
        blends=[normal, normal, added, (49, 100, 0), (20, 0, 60), (100, 100, 153), added],
    )


@every_version
def test_geometry_draws_its_triangles_as_a_node(rpg, version):
    script = """
        square(8)
        see :white, [0, 0], [7, 7], [8, 8]
        square(16, [255, 51, 255], bitmap: QUARTERS)
        see :textured, [7, 7], [8, 7], [7, 8], [8, 8]
        shaded = square(8, [0, 0, 0])
        [[0, 1], [1, 1], [1, 2]].each { |corner| shaded.set_color(*corner, Color.new(255, 0, 0)) }
        look :gradient, [0, 3], [3, 3], [7, 7]
        copy = shaded.dup
        copy.position.x = 8
        shaded.capacity = 1
        shaded.capacity = 5
        see :resized, [3, 3], [7, 7], [15, 7]

        sprite(solid(100, 100, 100, side: 32))
        [0, 1, 2, 9].each_with_index do |blend_type, index|
          square(1, [255, 0, 0, 51], blend_type:, position: Vector3.new(index, 0, 0))
        end
        square(8, [1, 2, 3], z: -1)
        see :blends, [0, 0], [1, 0], [2, 0], [3, 0], [4, 0]

        # Turned by 60 degrees about y, it is half as wide, and none of it is too near or too far.
        square(16, bitmap: QUARTERS, quaternion: Vector4.new(0, 0.5, 0, Math.sqrt(0.75)), scale: Vector3.new(1, 0.5, 1))
        see :turned, *FOUR, [8, 0]
        square(8, bitmap: QUARTERS, viewport: viewport(4, 4, 3, 3, ox: 2))
        see :viewport, [3, 4], [4, 4], [6, 4], [7, 4]
        square(8, bitmap: QUARTERS, effect: invert)
        see :effect, *FOUR
        square(8, [255, 0, 0, 102], effect: shader('vec4(tint.r, uv.y, color.b, 1)', 'layout(location = 1) in vec4 tint;'))
        see :inputs, [0, 0]
    """
    assert seen(rpg, script, version=version) == close_to(
        white=[WHITE, WHITE, BLACK],
        textured=[RED, (0, 51, 0), BLUE, (255, 51, 0)],
        gradient=[(16, 0, 0), (112, 0, 0), (239, 0, 0)],
        resized=[(112, 0, 0), BLACK, (239, 0, 0)],
        blends=[(131, 80, 80), (151, 100, 100), (49, 100, 100), (49, 100, 100), (100, 100, 100)],
        turned=[RED, GREEN, BLUE, YELLOW, BLACK],
        viewport=[BLACK, RED, GREEN, BLACK],
        effect=[CYAN, MAGENTA, YELLOW, BLUE],
        inputs=[(255, 16, 255)],
    )


def test_replacing_shows_on_the_screen_as_over_black(rpg):
    script = """
        sprite(solid(100, 100, 100, side: 32))
        square(8, [255, 0, 0, 51], blend_type: -1)
        sprite(QUARTERS, effect: stages('vec4(0.2, 0, 0.6, 0.6)', 'none'), x: 8)
        Graphics.update
    """
    image = rpg.capture(HELPERS + STAGES + script, files={"quarters.png": quarters()})
    image = image.resize((32, 32), 0)
    assert [image.getpixel((x, 4)) for x in (4, 12, 20)] == [
        near((51, 0, 0)),
        near((51, 0, 153)),
        (100, 100, 100),
    ]


def test_mistakes_are_errors_that_say_what_would_work(rpg):
    mistakes = {
        'Effect.new("out vec4 o;\\nvoid main() {\\n  o = colour;\\n}")': "<string>.frag:3: 'colour': undeclared",
        'Effect.new("\\nvoid main() { gl_Position = 1 +; }", "void main() {}")': "<string>.vert:2: ",
        "Effect.new('effects\\\\BAD.frag')": "effects/parts.glsl:2: ",
        "Effect.new('none.frag')": "Errno::ENOENT",
        "Effect.new('')": "neither GLSL nor the name of a .frag or .glsl file",
        "Effect.new('void main() {}')": "must give one vec4",
        "Effect.new('in vec3 far; out vec4 o; void main() { o = far.xyzz; }')": 'takes vec3f "far" at location 0',
        "shader('texture(sky, color.rgb)', 'uniform samplerCube sky;')": '"sky" is a cube texture; an effect can',
        "shader('all[0]', 'buffer All { vec4 all[]; };')": '"all" is a storage buffer',
        "Effect.new(VERTEX.sub('2) in', '5) in'), 'out vec4 o; void main() { o = vec4(1); }')": 'feeds "in_color"',
        "stages('texel', 'src=two')": 'src can be "zero", "one"',
        "stages('texel', 'screen')": 'blend_states can be "normal"',
        "stages.set_float(9, [1])": "binding = 9); its slots are: 0 (",
        "stages.set_float(4, [1])": '"other" is a 2D texture, and is given numbers',
        "stages.set_texture(1, QUARTERS)": "is a sampler, and is given a bitmap",
        "stages.set_sampler(7, QUARTERS)": "is a uniform struct, and is given a sampler",
        "TINTED[:tnit] = 1": 'has no uniform "tnit" (did you mean "tint"?)',
        "TINTED[:tint] = [1, 2]": '"tint" is a uniform vec4f, and is given 2 numbers for its 4',
        "TINTED[:tint] = [0, 0, 0, Float::NAN]": "is given NaN where it needs",
        "TINTED[:steps] = 1.5": "is given 1.5 where it needs a whole number",
        "TINTED[:tint] = 'red'": "TypeError",
        "TINTED[:tint] = QUARTERS": "is given a bitmap",
        "TINTED.set_sampling(:picture, :cubic)": "ArgumentError: a filter is :nearest or :linear",
        "Sprite.new.effect = Effect.allocate": "has no shader",
        "Effect.allocate[:tint] = 1": "has no shader",
        "Geometry.new.capacity = -1": "RGSSError: a geometry's capacity must be from 0 to 250000",
        "square(1).set_color(2, 0, Color.new)": "RGSSError: there is no triangle 2",
        "square(1).set_texcoord(0, 3, Vector2.new)": "RGSSError: a triangle's points are 0, 1 and 2",
        "square(1).set_position(0, 0, nil)": "TypeError",
        "square(1).tap(&:dispose).capacity": "RGSSError: disposed",
    }
    script = STAGES + "TINTED = shader('tint * steps', 'uniform vec4 tint; uniform int steps;')\n"
    script += "".join(f"refused({index}) {{ {ruby} }}\n" for index, ruby in enumerate(mistakes))
    files = {
        "Effects/bad.frag": '#include "parts.glsl"\nvoid main() {}',
        "Effects/Parts.glsl": "\n//\nint a = b;",
    }
    found = seen(rpg, script, files=files)
    for (ruby, expected), message in zip(mistakes.items(), found.values(), strict=True):
        assert expected in message, ruby


def test_a_game_keeps_its_own_effect_and_geometry(rpg):
    script = """
        class Effect < Struct.new(:power); end
        module Geometry; end
        class Sprite_Battler < Sprite
          attr_accessor :effect
        end
        battler = Sprite_Battler.new
        battler.parent = $everything
        battler.bitmap = QUARTERS
        battler.effect = Effect.new(3)
        square(8, bitmap: QUARTERS, effect: invert, position: Vector3.new(8, 0, 0))
        see "power#{battler.effect.power}", [0, 0], [8, 0]
    """
    assert seen(rpg, script) == {"power3": [RED, CYAN]}


def test_a_saved_shader_shows_at_once_and_a_broken_one_keeps_the_old(game):
    script = """
        $stdout.sync = true
        shown = sprite(QUARTERS, effect: Effect.new('effects/glow.frag'))
        shown.effect[:red] = 0.2
        loop do
          shown.effect[:blue] = 0.4
          look 'state', [0, 0]
          Graphics.wait(3)
        end
    """
    files = {
        "script.rb": HELPERS + script,
        "quarters.png": quarters(),
        "Effects/green.glsl": "const float GREEN = 0.0;",
        "Effects/Glow.frag": """
            #include "green.glsl"
            uniform float red, blue;
            out vec4 result;
            void main() { result = vec4(red, GREEN, blue, 1); }
        """,
    }
    game.write_all(None, files)
    running = Running(game, [".", "--headless", "--watch", "--script", "script.rb", "--rgss", "3"], MOLT_RGSS)
    game.started.append(running)
    assert running.state() == ["[[51, 0, 102]]"]
    running.reload("0.0", "1.0", "Effects/green.glsl")
    assert running.state() == ["[[51, 255, 102]]"]

    running.edit("GREEN, blue", "GREEN, bleu", "Effects/Glow.frag")
    assert "effects/glow.frag:4: 'bleu': undeclared" in running.refused()
    assert running.state() == ["[[51, 255, 102]]"]

    # The script goes on setting what the shader no longer has.
    game.write("Effects/Glow.frag", "uniform float red; out vec4 o; void main() { o = vec4(0, 0, red, 1); }")
    running.applied("Effects/Glow.frag")
    assert 'no uniform "blue"' in running.wait_for("warning")
    assert running.state() == ["[[0, 0, 51]]"]


def test_the_mouse_is_in_the_pictures_own_pixels(rpg):
    script = """
        2.times { Graphics.update }
        effect = shader('vec4(mouse / vec3(255, 255, 1), 1)', 'uniform vec3 mouse;')
        sprite(QUARTERS, effect:, x: 4, zoom_y: 2)
        see :sprite, [4, 0]
        sprite(QUARTERS, viewport(2, 4, 16, 16, effect: shader('color')), effect:, x: 4)
        see :nested, [6, 4]
    """
    rpg.folder.write("input.replay", "molt-replay 1\n1 mouse move 20 30\n1 mouse down left\n")
    found = seen(rpg, script, "--replay", rpg.folder.path / "input.replay")
    assert found == close_to(sprite=[(16, 15, 255)], nested=[(14, 26, 255)])


def test_an_effect_that_changes_nothing_leaves_any_scene_as_it_was(rpg):
    """With a fragment stage on each kind of node, and with URGE's stages on those that it has."""
    script = """
        random = Random.new(7)
        pick = ->(*choices) { choices.sample(random:) }
        same = shader('color')
        picture = Bitmap.new(8, 8)
        64.times { |at| picture.set_pixel(at % 8, at / 8, Color.new(*Array.new(3) { random.rand(256) }, pick[0, 90, 255])) }
        shot = -> { Bitmap.new(32, 32).tap { |screen| $everything.render(screen, Color.new(40, 80, 120)) } }
        channels = ->(color) { [color.red, color.green, color.blue] }
        worst = Array.new(60) do |round|
          place = -> { random.rand(-4..16) }
          # Its top is on the screen, since a wave's bands start from the first row that is drawn.
          outer = viewport(place[], place[].abs, 20, 24, ox: place[] / 4, scale: Vector3.new(pick[1, 2], 1, 1))
          group = Node.new(outer)
          group.position.set(place[] / 4, place[] / 4, 0)
          sprites = Array.new(3) do
            sprite(picture, pick[outer, group], x: place[], y: place[], ox: place[] / 4, mirror: pick[true, false],
                   src_rect: Rect.new(*Array.new(2) { random.rand(-2..4) }, 7, 6), zoom_x: pick[1, 3, -1],
                   zoom_y: pick[1, 2], opacity: pick[255, 140], bush_depth: pick[0, 2], wave_amp: pick[0, 3],
                   wave_length: 30, tone: pick[Tone.new, Tone.new(*[40 * (round % 2)] * 4)])
          end
          before = shot[]
          (round.odd? ? [outer, group, *sprites] : [outer, *sprites]).each do |node|
            node.effect = pick[round.odd? ? same : stages, same, nil]
          end
          after = shot[]
          outer.dispose
          [*0...32].product([*0...32]).flat_map do |at|
            channels[before.get_pixel(*at)].zip(channels[after.get_pixel(*at)]).map { |a, b| (a - b).abs }
          end.max
        end
        puts "worst\\t#{[worst.map(&:to_i)].inspect}"
    """
    (worst,) = seen(rpg, STAGES + textwrap.dedent(script))["worst"]
    assert max(worst) <= 3, worst


def test_no_value_of_a_node_with_an_effect_crashes(rpg):
    script = """
        random = Random.new(3)
        whole = -> { [0, 1, -1, 5, 9000, 2**31 - 1, -2**31].sample(random:) }
        real = -> { [0, 1, -1, 1e-30, 1e30, 1e300, Float::NAN, Float::INFINITY].sample(random:) }
        effects = [invert, stages, Effect.new('void mainImage(out vec4 o, vec2 at) { o = iMouse; }')]
        200.times do |round|
          bitmap = QUARTERS.dup
          outer = viewport(*(round.even? ? [0, 0, 32, 32] : Array.new(4) { whole[] }))
          nodes = [outer, Node.new(outer), square(real[], bitmap:, parent: outer),
                   sprite(bitmap, outer, src_rect: Rect.new(*Array.new(4) { whole[] }), ox: whole[], opacity: 99),
                   sprite(bitmap, outer, zoom_x: real[], angle: real[], bush_depth: whole[], opacity: 99)]
          nodes.each { |node| node.effect = effects.sample(random:) }
          nodes.sample(random:).scale.set(real[], real[], real[])
          bitmap.dispose if round % 7 == 0
          Graphics.update
          outer.dispose
        end
        sprite(QUARTERS, effect: invert)
        see :after, [0, 0]
    """
    assert seen(rpg, STAGES + textwrap.dedent(script)) == {"after": [CYAN]}


def test_the_example_is_dark_until_its_crystals_are_gathered(game):
    """In a copy that has only the nearest crystal, and a quicker dawn."""
    shutil.copytree(EXAMPLE, game.path, dirs_exist_ok=True)
    source = (game.path / "Scripts/main.rb").read_text()
    game.write("Scripts/main.rb", source.replace("0.01", "0.5").replace("places('*')", "places('*')[1, 1]"))
    game.write("walk.replay", "molt-replay 1\n1 key down left\n9 key up left\n9 key down up\n")
    grass, moonlight = (0x63, 0xB1, 0x55), (0.30, 0.36, 0.62)

    def commonest(frames):
        image = game.capture(None, "--replay", game.path / "walk.replay", frames=frames)
        return max(image.crop((0, 0, 400, 200)).getcolors(400 * 200))[1]

    assert commonest(2) == near([channel * light for channel, light in zip(grass, moonlight, strict=True)])
    assert commonest(80) == near(grass)


def test_the_manuals_examples_run(rpg):
    page = (ROOT / "docs/rpg-maker/effects.md").read_text()
    (glsl,) = re.findall(r"```glsl\n(.*?)```", page, re.DOTALL)
    script = "".join(re.findall(r"```ruby\n(.*?)```", page, re.DOTALL)) + "Graphics.update"
    image = rpg.capture(script, files={"Effects/invert.frag": glsl})
    assert [image.getpixel(at) for at in ((4, 4), (42, 1), (42, 30), (84, 30))] == [
        CYAN,
        YELLOW,
        BLACK,
        YELLOW,
    ]
    # Half way down, the triangle's 30 pixels are narrowed by the cosine of one radian.
    assert image.getpixel((140, 40)) == near((125, 69, 61), 2)
    assert image.getpixel((147, 40)) != BLACK and image.getpixel((149, 40)) == BLACK


def test_the_examples_scripts_archive_is_what_its_maker_makes(tmp_path):
    made = tmp_path / "examples/rpg-maker/Data/Scripts.rvdata2"
    made.parent.mkdir(parents=True)
    shutil.copytree(ROOT / "scripts/art", tmp_path / "scripts/art")
    runpy.run_path(tmp_path / "scripts/art/rpg_maker.py")
    assert made.read_bytes() == (EXAMPLE / "Data/Scripts.rvdata2").read_bytes()
