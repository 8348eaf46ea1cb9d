molt.test("a key turns its step off and on", function(t)
  local function corner_green()
    t:step()
    return math.floor(t:pixel(790, 10) / 0x100) % 0x100
  end
  local darkened = corner_green()
  t:press("4")
  t:ok(corner_green() > darkened + 10, "without the screen effect, the corners are lighter")
  t:equal(t:locals().on, { true, true, true, false })
  t:press("4")
  t:near(corner_green(), darkened, 3)
end, { pixel_ratio = 0.1 })
