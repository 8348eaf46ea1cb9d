molt.test("it spins at half a radian a second", function(t)
  local main = t:locals()
  local before = main.angle
  t:step(120)
  t:near(main.angle, before + 1)
end)
