-- Codeforces 603C: take one stone, or turn an even heap into k heaps of half its size.
-- sprague solve examples/halving.lua:3 10 20

---@type integer
local k = args[1]

---@param n integer
function moves(n)
  if n > 0 then move(n - 1) end
  if n > 0 and n % 2 == 0 then
    -- Equal heaps cancel in pairs, but a move lists all that it leaves.
    local parts = {}
    for i = 1, k do parts[i] = n // 2 end
    split(table.unpack(parts))
  end
end
