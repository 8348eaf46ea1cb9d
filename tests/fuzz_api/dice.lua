local dice = {}

function dice.chance(part)
  return math.random() < part
end

function dice.pick(list)
  return #list > 0 and list[math.random(#list)] or nil
end

function dice.one_of(...)
  return (select(math.random(select("#", ...)), ...))
end

--- A list of `count` things from `make`.
function dice.list(count, make)
  local list = {}
  for i = 1, count do
    list[i] = make()
  end
  return list
end

--- In order, since `pairs` may give another after the collector has run.
function dice.keys(table_)
  local keys = {}
  for key in next, table_ do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b)
    return tostring(a) < tostring(b)
  end)
  return keys
end

return dice
