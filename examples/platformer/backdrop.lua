-- The sky, and layers of scenery that pass more slowly the further off they are.

local gfx, world = molt.gfx, molt.world

local backdrop = {}

local WIDTH, HEIGHT, SCALE = 640, 360, 2

-- `pace` is a part of the camera's movement, and `wind` is in units a second.
local LAYERS = {
  { image = gfx.image("art/sky.png"), pace = 0, wind = 0 },
  { image = gfx.image("art/clouds.png"), pace = 0.08, wind = 4 },
  { image = gfx.image("art/peaks.png"), pace = 0.15, wind = 0 },
  { image = gfx.image("art/hills.png"), pace = 0.4, wind = 0 },
  { image = gfx.image("art/woods.png"), pace = 0.8, wind = 0 },
}

function backdrop.draw()
  local camera = world.camera()
  local left, top, _, height = camera:visible_area()
  local climbed = math.max(0, camera.bounds.height - top - height)
  for _, layer in ipairs(LAYERS) do
    local x = WIDTH / 2 - (left * layer.pace + molt.time() * layer.wind) % WIDTH
    local y = HEIGHT / 2 + climbed * layer.pace / 2
    gfx.sprite(layer.image, x, y, 0, SCALE)
    gfx.sprite(layer.image, x + WIDTH, y, 0, SCALE)
  end
end

return backdrop
