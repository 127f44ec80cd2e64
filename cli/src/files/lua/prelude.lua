-- Runs before a rule file: closes the sandbox, and defines `move` and `split`.
-- Moves gather in two flat lists that Rust reads packed, as a call into Rust for each move would
-- cost more than the rules do.

---@type fun(): integer?, fun(): boolean, fun(text: string)
local current_line, is_overdue, write_line = ...
local error, pcall, xpcall, rawget, select, tostring, type = error, pcall, xpcall, rawget, select, tostring, type
local number_type, to_integer, min = math.type, math.tointeger, math.min
local pack, rep, concat, unpack = string.pack, string.rep, table.concat, table.unpack
local globals, set_metatable = _G, setmetatable

---@type integer? The numbers in a position; nil for any amount.
local size
---@type boolean Whether a float may stand for a whole number, which past 2^53 it cannot.
local floats_are_exact = true
---@type integer[], integer Moves to one position, where the size is fixed.
local lone, lone_end = {}, 0
---@type integer[], integer Other moves: a count of parts, then the parts, each after its length if that varies.
local sums, sums_end = {}, 0
---@type string?, integer? A fault that `pcall` must not hide, and its line.
local fault, fault_line

---@param message string
local function refuse(message)
  fault, fault_line = message, current_line()
  error(message, 0)
end

---@param value any
---@return integer
local function whole(value)
  local kind = number_type(value)
  if not kind then
    refuse("a position holds numbers, not a " .. type(value) .. " value")
  elseif value < 0 then
    refuse("a move leaves the negative number " .. value)
  elseif kind == "float" and not (to_integer(value) and floats_are_exact and value < 2 ^ 53) then
    refuse("a move leaves the fractional or rounded number " .. value .. "; divide with // and not /")
  end
  return to_integer(value)
end

---@param numbers any[]
---@param count integer
local function add_part(numbers, count)
  if size and count ~= size then
    refuse("a move leaves a position of " .. count .. " number(s), but `moves` takes " .. size)
  elseif not size then
    sums_end = sums_end + 1
    sums[sums_end] = count
  end
  for i = 1, count do sums[sums_end + i] = whole(numbers[i]) end
  sums_end = sums_end + count
end

---@param ... integer
local function checked_move(...)
  sums_end = sums_end + 1
  sums[sums_end] = 1
  add_part({ ... }, select("#", ...))
end

---@param ... integer|integer[]
local function checked_split(...)
  local parts, count = { ... }, select("#", ...)
  sums_end = sums_end + 1
  sums[sums_end] = count
  for i = 1, count do
    local part = parts[i]
    if type(part) == "table" then add_part(part, #part) else add_part({ part }, 1) end
  end
end

-- The usual shapes, unchecked. A bad number shows when the lists are read, and the position is
-- then listed again with checks, to find its line.
---@type table<integer, {move: function, split: function}>
local quick = {
  {
    move = function(a, more)
      if more then return checked_move(a, more) end
      local at = lone_end + 1
      lone[at], lone_end = a, at
    end,
    split = function(a, b, c, more, ...)
      local at, list = sums_end, sums
      if more then
        checked_split(a, b, c, more, ...)
      elseif c then
        list[at + 1], list[at + 2], list[at + 3], list[at + 4], sums_end = 3, a, b, c, at + 4
      elseif b then
        list[at + 1], list[at + 2], list[at + 3], sums_end = 2, a, b, at + 3
      elseif a then
        checked_split(a)
      else
        checked_split()
      end
    end,
  },
  {
    move = function(a, b, more)
      if more then return checked_move(a, b, more) end
      local at, list = lone_end, lone
      list[at + 1], list[at + 2], lone_end = a, b, at + 2
    end,
    split = function(...)
      local a, b, more = ...
      if more or not b or a[3] or b[3] then return checked_split(...) end
      local at, list = sums_end, sums
      list[at + 1], list[at + 2], list[at + 3], list[at + 4], list[at + 5], sums_end = 2, a[1], a[2], b[1], b[2], at + 5
    end,
  },
}
---@type {move: function, split: function}
local checked = { move = checked_move, split = checked_split }
local installed = checked
globals.move, globals.split = checked_move, checked_split

---@param list integer[]
---@param length integer
---@return string
local function packed(list, length)
  if length <= 4096 then return pack(rep("j", length), unpack(list, 1, length)) end
  local pieces = {}
  for first = 1, length, 4096 do
    local last = min(first + 4095, length)
    pieces[#pieces + 1] = pack(rep("j", last - first + 1), unpack(list, first, last))
  end
  return concat(pieces)
end

---@param ok boolean
---@param ... any
---@return boolean, any ...
local function pass_on_faults(ok, ...)
  if not ok and (fault or is_overdue() or ... == "not enough memory") then error(..., 0) end
  return ok, ...
end

---@param ... any
function globals.pcall(...) return pass_on_faults(pcall(...)) end

---@param work function
---@param handler fun(problem: any): any
---@param ... any
function globals.xpcall(work, handler, ...)
  local function finish(ok, ...)
    if ok then return ok, ... end
    return ok, handler((...))
  end
  return finish(pass_on_faults(pcall(work, ...)))
end

-- A finaliser would run where the time limit cannot stop it.
---@param object table
---@param metatable table?
function globals.setmetatable(object, metatable)
  if type(metatable) == "table" and rawget(metatable, "__gc") ~= nil then refuse("a rule file may not use __gc") end
  return set_metatable(object, metatable)
end

---@param ... any
function globals.print(...)
  local words = { ... }
  for i = 1, select("#", ...) do words[i] = tostring(words[i]) end
  write_line(concat(words, "\t"))
end

-- Most tables that rules make die young.
collectgarbage("generational")

globals.load, globals.loadfile, globals.dofile, globals.collectgarbage, globals.warn = nil, nil, nil, nil, nil
string.dump, math.random, math.randomseed = nil, nil, nil

---@param problem any
---@return any
local function note_line(problem)
  fault_line = fault_line or current_line()
  return problem
end

---@param work function
---@param ... integer
---@return string, string
local function list(work, ...)
  work(...)
  if fault then error(fault, 0) end
  return packed(lone, lone_end), packed(sums, sums_end)
end

--- Returns true and the two packed lists, or false, what went wrong and its line.
---@param work function
---@param new_size integer?
---@param carefully boolean
---@param exact boolean
---@param ... integer
---@return boolean, string, string|integer|nil
return function(work, new_size, carefully, exact, ...)
  size, floats_are_exact, lone_end, sums_end, fault, fault_line = new_size, exact, 0, 0, nil, nil
  local wanted = not carefully and quick[size] or checked
  if wanted ~= installed and rawget(globals, "move") == installed.move and rawget(globals, "split") == installed.split then
    globals.move, globals.split, installed = wanted.move, wanted.split, wanted
  end
  local ok, first, second = xpcall(list, note_line, work, ...)
  if ok then return ok, first, second end
  lone, sums = {}, {}
  return ok, fault or tostring(first), fault_line
end
