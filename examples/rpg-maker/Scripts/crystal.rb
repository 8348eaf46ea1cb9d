# frozen_string_literal: true

# Eight triangles that spin in 3D, inside a node that tips them towards the viewer.
class Crystal
  COLORS = [[236, 255, 255], [110, 220, 255], [190, 245, 255], [150, 140, 255]].freeze

  # Triangles are drawn in order, with no test of depth. So those that face away are left out.
  FRONT_ONLY = Effect.new(<<~GLSL)
    in vec2 uv;
    in vec4 color;
    out vec4 result;
    void main() {
        if (!gl_FrontFacing) discard;
        result = color;
    }
  GLSL

  attr_reader :x, :y

  def initialize(viewport, x, y)
    @x = x
    @y = y
    @stand = Node.new(viewport)
    @stand.quaternion = turn([1, 0, 0], -0.35)
    @gem = Geometry.new
    @gem.parent = @stand
    @gem.effect = FRONT_ONLY
    cut_faces
  end

  def update(hero)
    angle = (Graphics.frame_count * 0.04) + @x
    @stand.position.set(@x, @y - 24 + (3 * Math.sin(angle * 2)), 0)
    @stand.z = hero.z + (@y > hero.y ? 1 : -1)
    @gem.quaternion = turn([0, 1, 0], angle)
  end

  def dispose
    @gem.dispose
    @stand.dispose
  end

  private

  # The quaternion for an angle about an axis.
  def turn(axis, radians)
    Vector4.new(*axis.map { |part| part * Math.sin(radians / 2) }, Math.cos(radians / 2))
  end

  def cut_faces
    waist = [[12, 0, 0], [0, 0, 12], [-12, 0, 0], [0, 0, -12]]
    @gem.capacity = 8
    4.times do |side|
      edge = [waist[side], waist[side - 1]]
      face(side, [[0, -20, 0], *edge], COLORS[side], 1.0)
      face(side + 4, [[0, 20, 0], *edge.reverse], COLORS[side], 0.72)
    end
  end

  def face(triangle, corners, color, brightness)
    corners.each_with_index do |corner, point|
      @gem.set_position(triangle, point, Vector3.new(*corner))
      @gem.set_color(triangle, point, Color.new(*color.map { |channel| channel * brightness }))
    end
  end
end
