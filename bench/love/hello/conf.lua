function love.conf(t)
  t.window.title, t.window.width, t.window.height, t.window.resizable = "Hello", 640, 360, true
  t.modules.audio, t.modules.sound = false, false
end
