-- Project Euler 550: replace a heap by two of its divisors, both above 1 and below it.
-- sprague tally examples/two-divisors.lua --heaps 5 --from 2 --to 10

---@param n integer
function moves(n)
  local divisors, d = {}, 2
  while d * d <= n do
    if n % d == 0 then
      divisors[#divisors + 1] = d
      if d * d < n then divisors[#divisors + 1] = n // d end
    end
    d = d + 1
  end
  for i = 1, #divisors do
    for j = i, #divisors do split(divisors[i], divisors[j]) end
  end
end
