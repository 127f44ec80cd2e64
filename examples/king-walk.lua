-- HDU 2147: step left, down or both, on a board whose corner is (1, 1).
-- sprague guess examples/king-walk.lua

---@param row integer
---@param column integer
function moves(row, column)
  if row > 1 then move(row - 1, column) end
  if column > 1 then move(row, column - 1) end
  if row > 1 and column > 1 then move(row - 1, column - 1) end
end
