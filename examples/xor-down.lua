-- Luogu P5387: replace x by a smaller x xor y, where 1 <= y <= x.
-- sprague guess examples/xor-down.lua

---@param x integer
function moves(x)
  for y = 1, x do
    if x ~ y < x then move(x ~ y) end
  end
end
