-- The keyboard and the gamepad, as named actions.

local input = molt.input

input.bind("roll_left", { "left", "a", "pad:left", "pad:left_stick_left" })
input.bind("roll_right", { "right", "d", "pad:right", "pad:left_stick_right" })
input.bind("roll_ahead", { "up", "w", "pad:up", "pad:left_stick_up" })
input.bind("roll_back", { "down", "s", "pad:down", "pad:left_stick_down" })
input.bind("jump", { "space", "pad:a" })
input.bind("confirm", { "space", "enter", "pad:a", "pad:start" })
input.bind("quit", { "escape", "pad:back" })

local controls = {}

---@return molt.Vec3 steer Along the ground, and no longer than 1.
---@return boolean jump
function controls.read()
  local steer =
    molt.math.vec3(input.axis("roll_left", "roll_right"), 0, input.axis("roll_ahead", "roll_back"))
  return steer / math.max(1, steer:length()), input.pressed("jump")
end

return controls
