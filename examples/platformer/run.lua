-- How this attempt is going.

local run = {
  seconds = 0,
  coins = 0,
  all_coins = 0,
  tumbles = 0,
  won = false,
  taken = {}, ---@type table<string, boolean> By cell: the coins and slimes that have gone, and the lanterns lit.
  lantern = nil, ---@type string? The cell of the last one lit.
}

function run.reset()
  run.seconds, run.coins, run.tumbles = 0, 0, 0
  run.won, run.taken, run.lantern = false, {}, nil
end

return run
