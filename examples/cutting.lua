-- POJ 2311: cut a rectangle along a grid line, leaving both pieces at least 2 wide.
-- sprague solve examples/cutting.lua 4 2

---@param width integer
---@param height integer
function moves(width, height)
  for cut = 2, width // 2 do split({ cut, height }, { width - cut, height }) end
  for cut = 2, height // 2 do split({ width, cut }, { width, height - cut }) end
end
