-- bench/particles for LÖVE, with a ParticleSystem. Arguments: count, spin, frames.

local LIFE, WARM_UP, DT = 0.5, 35, 1 / 60

local frames, system
local frame = 0

function love.load(args)
  io.stdout:setvbuf("line")
  local count, spin = tonumber(args[1]), tonumber(args[2])
  frames = tonumber(args[3])
  local image = love.graphics.newImage(love.image.newImageData(2, 2, "rgba8", ("\xff\xc0\x60\xc0"):rep(4)))
  system = love.graphics.newParticleSystem(image, count)
  system:setPosition(400, 300)
  system:setEmissionRate(count / LIFE)
  system:setParticleLifetime(LIFE)
  system:setSpeed(20, 200)
  system:setSpread(2 * math.pi)
  system:setEmissionArea("uniform", 250, 150)
  system:setLinearAcceleration(0, 100)
  system:setLinearDamping(1)
  system:setSpin(-spin, spin)
  system:setSizes(1, 0.5)
  system:setColors(1, 1, 1, 1, 1, 0, 0, 0)
end

function love.update()
  frame = frame + 1
  if frame == WARM_UP then print("start") end
  if frame == WARM_UP + frames then
    print("end", system:getCount())
    love.event.quit()
  end
  system:update(DT)
end

function love.draw()
  love.graphics.draw(system)
end
