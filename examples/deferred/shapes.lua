-- Lists of triangles that reach from -1 to 1, with a position and a normal for each corner.

local vec3 = molt.math.vec3

local shapes = {}

local QUAD = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 0 }, { 1, 1 }, { 0, 1 } }

function shapes.cube()
  local axes, vertices = { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1) }, {}
  for face = 0, 5 do
    local normal = axes[face % 3 + 1] * (face < 3 and 1 or -1)
    local across = axes[(face + 1) % 3 + 1]
    for _, corner in ipairs(QUAD) do
      local position = normal + across * (corner[1] * 2 - 1) + normal:cross(across) * (corner[2] * 2 - 1)
      table.insert(vertices, { position = position, normal = normal })
    end
  end
  return vertices
end

---@param slices integer An even number.
function shapes.sphere(slices)
  local step, vertices = 2 * math.pi / slices, {}
  for column = 0, slices - 1 do
    for row = 0, slices / 2 - 1 do
      for _, corner in ipairs(QUAD) do
        local round, down = (column + corner[1]) * step, (row + corner[2]) * step
        local point = vec3(math.sin(down) * math.cos(round), math.cos(down), math.sin(down) * math.sin(round))
        table.insert(vertices, { position = point, normal = point })
      end
    end
  end
  return vertices
end

return shapes
