-- The best score, which is kept from one run to the next. Trouble with its save never stops the game.

local best = {
  score = 0,
  is_new = false, -- whether the latest game set it
  trouble = "", -- what the player should know about the save
}

local slot = "best"

---@param name string The save to use from now on.
function best.load(name)
  slot = name
  -- A damaged save is an error, never nil. Molt has kept a copy of it, so a new best may take its place.
  local ok, saved = pcall(molt.save.read, slot)
  if not ok then print(saved) end
  if ok and saved and math.type(saved.score) then
    best.score = saved.score
  elseif not ok or saved then
    best.trouble = "Your best score could not be read"
  end
end

---@param score number That of a game which has ended.
function best.offer(score)
  best.is_new = score > best.score
  if not best.is_new then return end
  best.score = score
  local ok, problem = pcall(molt.save.write, slot, { score = score })
  if not ok then print(problem) end
  best.trouble = ok and "" or "Your best score could not be saved"
end

return best
