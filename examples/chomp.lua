-- Chomp: eat a square and all that lie above it and to its right. The corner is poison, and stays.
-- The numbers are the lengths of the rows, from the bottom.
-- sprague solve examples/chomp.lua 4 4 4

---@param ... integer
function moves(...)
  local rows = { ... }
  for row, length in ipairs(rows) do
    for kept = row == 1 and 1 or 0, length - 1 do
      local left = { ... }
      for above = row, #rows do left[above] = math.min(left[above], kept) end
      move(table.unpack(left))
    end
  end
end
