-- AtCoder ARC072 D: remove 2i stones from one heap, and add i to the other.
-- sprague guess examples/take-two-give-one.lua

---@param a integer
---@param b integer
function moves(a, b)
  for i = 1, a // 2 do move(a - 2 * i, b + i) end
  for i = 1, b // 2 do move(a + i, b - 2 * i) end
end
