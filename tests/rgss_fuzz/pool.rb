# frozen_string_literal: true

# Valid objects of every class. A few of each are kept, and suffer whatever the calls do to them.
module Pool
  KEPT = 3
  # Larger bitmaps are valid, but slow to filter.
  MOST_PIXELS = 20_000
  FRAGMENT = <<~GLSL
    #version 450
    layout(set = 2, binding = 0) uniform texture2D image;
    layout(set = 2, binding = 1) uniform sampler picker;
    layout(set = 2, binding = 2) uniform Values { vec4 tint; ivec2 steps; mat2 turns[2]; };
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 result;
    void main() { result = texture(sampler2D(image, picker), turns[1] * uv) * tint + float(steps.x); }
  GLSL
  VERTEX = <<~GLSL
    #version 450
    layout(set = 0, binding = 0) uniform Scene { mat4 projection; };
    layout(set = 1, binding = 0) uniform Object { mat4 model; };
    layout(location = 0) in vec4 position;
    layout(location = 1) in vec2 texcoord;
    layout(location = 0) out vec2 uv;
    void main() { uv = texcoord; gl_Position = projection * model * position; }
  GLSL
  NODES = [Sprite, Plane, Viewport, Window, Tilemap, Molt::Geometry, Molt::Node].freeze
  XP = Molt::Native.version == 1
  @kept = Hash.new { |all, kind| all[kind] = [] }

  class << self
    def any = pick(pick(@kept.values) || [])
    def used(kind) = pick(@kept[kind])

    def live(kind)
      kind = pick([*NODES, Bitmap, Molt::Image, Molt::Animation]) if kind == Molt::Disposable
      kind = pick(NODES) if kind == Molt::Node
      found = used(kind) unless kind <= Molt::GPUObject || one_in?(6)
      found && !(found.is_a?(Molt::Disposable) && found.disposed?) ? found : keep(make(kind))
    end

    # What makes room is disposed of or left to the collector, whoever still uses it.
    def keep(object)
      return object.tap(&:dispose) if large?(object)

      list = @kept[object.class]
      list << object if list.none? { |other| other.equal?(object) }
      oldest = list.shift if list.length > KEPT
      oldest.dispose if oldest.is_a?(Molt::Disposable) && !oldest.frozen? && one_in?(2)
      object
    end

    def table(sizes, &)
      count = sizes.inject(:*)
      Table._load([sizes.length, *(sizes + [1, 1]).first(3), count, *Array.new(count, &)].pack('l5s*'))
    end

    private

    def large?(it) = (it in Bitmap | Molt::Image) && !it.disposed? && it.width * it.height > MOST_PIXELS

    def make(kind)
      return GpuKit.make(kind) if kind <= Molt::GPUObject

      maker = :"make_#{kind.name.split('::').last.downcase}"
      return send(maker) if !kind.name.start_with?('RPG') && respond_to?(maker, true)

      made = Array.new(3) { |count| [2] * count }.each do |arguments|
        break kind.new(*arguments)
      rescue ArgumentError, TypeError
        next
      end
      dress(made)
    end

    def dress(made)
      case made.class.name
      when 'RPG::Sprite' then set(made, bitmap: live(Bitmap)).loop_animation(dress(RPG::Animation.new))
      when 'RPG::Animation' then made.frames = [RPG::Animation::Frame.new]
      when /RPG::(BG|ME|SE)/ then made.name = 'Beep'
      end
      made
    end

    def set(object, **values)
      values.each { |name, value| object.send(:"#{name}=", value) if object.respond_to?(:"#{name}=") }
      object
    end

    # Now and then with an effect, a parent or a transform.
    def node(object, **values)
      set(object, **values)
      object.effect = live(Molt::Effect) if one_in?(5)
      object.parent = live(pick([Viewport, Molt::Node])) if one_in?(3)
      object.quaternion = live(Molt::Vector4) if one_in?(6)
      object
    rescue ArgumentError, RGSSError
      object
    end

    def make_color = Color.new(*Array.new(4) { some(256) })
    def make_tone = Tone.new(*Array.new(4) { some(-99..99) })
    def make_rect = Rect.new(some(-4..20), some(-4..20), some(1..50), some(1..50))
    def make_vector2 = Molt::Vector2.new(some(1.0), some(1.0))
    def make_vector3 = Molt::Vector3.new(some(40.0), some(40.0), 1)
    def make_vector4 = Molt::Vector4.new(0, 0, some(1.0), 1)
    def make_table = table([4, 3, 4].first(some(1..3))) { some(8192) }
    def make_image = Molt::Image.new(16, 16)
    def make_animation = Molt::Animation.new('Graphics/Spin')
    def make_effect = Molt::Effect.new(*pick([[FRAGMENT], [VERTEX, FRAGMENT], ['Effects/toy.frag']]))
    def make_node = node(Molt::Node.new)
    def make_viewport = node(Viewport.new(make_rect), tone: make_tone)
    def make_plane = node(Plane.new, bitmap: live(Bitmap), opacity: 99)
    def make_bitmaparray = live(Tilemap).bitmaps
    def make_tilemapautotiles = live(Tilemap).autotiles
    def make_win32api = Win32API.new('user32', 'GetKeyState', 'i', 'i')
    def make_handle = DL.dlopen('user32')
    def make_cfunc = DL::CFunc.new(make_handle['GetKeyState'], DL::TYPE_INT)
    def make_cptr = one_in?(2) ? DL::CPtr.malloc(16) : DL::CPtr[+'some bytes']

    # The last is too wide for one texture.
    def make_bitmap
      size = pick([[16, 16], [16, 16], [1, 1], [33, 7], nil, nil, [8200, 2]])
      return Bitmap.new('Graphics/Skin') unless size

      Bitmap.new(*size).tap { |bitmap| bitmap.fill_rect(bitmap.rect, make_color) }
    end

    def make_sprite
      node(Sprite.new, bitmap: live(Bitmap), x: some(40), y: some(40), angle: pick([0, 0, 30]),
                       bush_depth: pick([0, 0, 4]), wave_amp: pick([0, 0, 3]))
    end

    def make_window
      node(Window.new, windowskin: live(Bitmap), contents: live(Bitmap), width: some(80), height: some(60),
                       cursor_rect: make_rect, pause: one_in?(2))
    end

    # One that shows takes a sheet of 4 MiB, which is slow to fill under a sanitizer.
    def make_tilemap
      map = node(Tilemap.new, map_data: table([3, 2, 4]) { some(XP ? 420 : 8192) }, tileset: live(Bitmap),
                              flash_data: make_table, priorities: make_table, passages: make_table,
                              visible: one_in?(3))
      9.times { |index| (XP ? map.autotiles : map.bitmaps)[index] = live(Bitmap) unless map.disposed? }
      map
    end

    def make_geometry
      geometry = set(Molt::Geometry.new, capacity: 4)
      3.times { |point| geometry.set_position(0, point, make_vector3) }
      node(geometry, bitmap: live(Bitmap))
    end
  end
end
