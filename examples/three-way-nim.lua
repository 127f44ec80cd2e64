-- HDU 5795: take any positive number from a heap, or cut it into three.
-- sprague guess examples/three-way-nim.lua

---@param n integer
function moves(n)
  for left = 0, n - 1 do move(left) end
  for a = 1, n // 3 do
    for b = a, (n - a) // 2 do split(a, b, n - a - b) end
  end
end
