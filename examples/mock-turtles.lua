-- Mock Turtles: turn up to three coins in a row, the rightmost from heads to tails.
-- Each number is the place of a coin that shows heads, counted from 0; two at one place cancel.
-- sprague solve examples/mock-turtles.lua 1 4 6

---@param place integer
function moves(place)
  split()
  for a = 0, place - 1 do
    move(a)
    for b = 0, a - 1 do split(a, b) end
  end
end
