-- Cram on a bit mask of the free cells: cover two that are adjacent. The parameter is the width.
-- sprague solve examples/cram.lua:5 2^20-1

local width = args[1] or 4
---@type integer The cells that have another to their right.
local inner = 0
for cell = 0, 62 do
  if (cell + 1) % width > 0 then inner = inner | 1 << cell end
end

--- Covers each cell of `starts`, and the one that is `step` further on.
---@param free integer
---@param starts integer
---@param step integer
local function cover(free, starts, step)
  while starts ~= 0 do
    local cell = starts & -starts
    move(free ~ cell ~ cell << step)
    starts = starts ~ cell
  end
end

---@param free integer
function moves(free)
  cover(free, free & free >> 1 & inner, 1)
  cover(free, free & free >> width, width)
end

-- The rest is optional. It tells the solver what it cannot see in the moves.

--- The connected regions of more than one cell.
---@param free integer
---@return integer[]
local function regions(free)
  local found = {}
  while free ~= 0 do
    local region, before = free & -free, 0
    while region ~= before do
      before = region
      region = free & (region | (region & inner) << 1 | region >> 1 & inner | region << width | region >> width)
    end
    free = free ~ region
    if region & region - 1 ~= 0 then found[#found + 1] = region end
  end
  return found
end

--- The same cells, moved to the first row and the first column.
---@param free integer
---@return integer
local function moved_to_corner(free)
  while free ~= 0 and free & (1 << width) - 1 == 0 do free = free >> width end
  while free ~= 0 and free & ~(inner << 1) == 0 do free = free >> 1 end
  return free
end

sprague.hints { acyclic = true, components = regions, canonical = moved_to_corner }
