-- Turns the outlines of wings.json into triangles, on both sides of the body.

local vertices = {}

---@param side integer 1 for the right, and -1 for the left.
---@param point number[]
---@param corner number[] Which corner of its triangle it is.
local function add(side, point, corner)
  vertices[#vertices + 1] = { point = { side * point[1], point[2] }, corner = corner }
end

for _, part in ipairs(molt.files.data("wings.json")) do
  for side = -1, 1, 2 do
    for i = 2, #part.outline do
      add(side, part.root, { 1, 0, 0 })
      add(side, part.outline[i - 1], { 0, 1, 0 })
      add(side, part.outline[i], { 0, 0, 1 })
    end
  end
end

return molt.gpu.buffer("wings", vertices)
