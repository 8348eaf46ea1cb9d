molt.test("the left button pulls them to the mouse", function(t)
  local function light()
    local color = t:pixel(400, 225)
    return math.floor(color / 0x10000) + color % 0x100
  end
  t:move_mouse(400, 225)
  t:step(5)
  local before = light()
  t:hold("mouse:left")
  t:step_until(function()
    return light() > before + 150
  end, 60)
end, { pixel_ratio = 0.1 })
