molt.test("sixty lights shine on the blocks", function(t)
  t:step(3)
  t:screen("start", { outliers = 0.002 })

  local function brightness()
    local sum = 0
    for x = 100, 700, 50 do
      local color = t:pixel(x, 260)
      sum = sum + math.floor(color / 0x10000) + color % 0x100
    end
    return sum
  end
  local lit = brightness()
  t:locals().LIGHTS = 1
  t:step()
  t:ok(brightness() < lit * 0.7, "with one light, it is darker")
end, { pixel_ratio = 0.5 })
