-- Project Euler 509: take a proper divisor of the heap.
-- sprague tally examples/proper-divisor.lua --heaps 3 --from 1 --to 100

---@param n integer
function moves(n)
  local d = 1
  while d * d <= n and n > 1 do
    if n % d == 0 then
      move(n - d)
      if d > 1 then move(n - n // d) end
    end
    d = d + 1
  end
end
