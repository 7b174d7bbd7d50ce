-- `aggroscope init --from` runs this beside a mod, to learn which parts of the game the mod uses. Whatever is not
-- simulated is answered with a probe: an object that puts up with any use, and notes it.
--
-- The notes are a tree of nodes. A node may have `members` by name, the `result` of calling it, and the `use` that
-- the mod made of it as a value.

local DEEPEST = 8
local QUESTIONS = { "^Is%u", "^Has%u", "^Can%u", "^Should%u", "^Contains", "^Try%u", "^b%u" }
local ID_FIELDS = { EntityId = true, SelfEntityId = true, TargetEntityId = true, OwnerEntityId = true }

local recorder = { touched = {}, answer = false }

local function memberOf(node, name)
  node.members = node.members or {}
  node.members[name] = node.members[name] or {}
  return node.members[name]
end

local function isQuestion(name)
  for _, pattern in ipairs(QUESTIONS) do
    if name:find(pattern) then
      return true
    end
  end
  return false
end

local function givesId(name)
  return name:find("Get%u") and (name:find("EntityId$") or name:find("SiteId$"))
end

local function usedAs(node, use, value)
  return function()
    node.use = use
    return value
  end
end

-- The game's functions take no probe for an id, so what is named like one is the first entity's.
local function firstId(node)
  local id = inzoi.FB1EntityId()
  id.Value = 1
  node.use = "id"
  return id
end

local function probe(node, name, depth)
  if depth > DEEPEST then
    return nil
  end
  local meta = {
    __concat = usedAs(node, "text", ""),
    __tostring = function() return "" end,
    __len = usedAs(node, "table", 0),
    __pairs = usedAs(node, "table", function() end),
    __lt = usedAs(node, "number", false),
    __le = usedAs(node, "number", false),
  }
  for _, operator in ipairs({ "add", "sub", "mul", "div", "idiv", "mod", "pow", "unm", "band", "bor" }) do
    meta["__" .. operator] = usedAs(node, "number", 0)
  end

  function meta.__index(_, key)
    if type(key) ~= "string" or not key:find("^[%a_][%w_]*$") then
      return usedAs(node, "table", nil)()
    elseif string[key] then
      node.use = "text"
      return function(_, ...) return string[key]("", ...) end
    elseif key:find("^b%u") then
      return usedAs(memberOf(node, key), "boolean", recorder.answer)()
    elseif key == "Value" then
      return usedAs(memberOf(node, key), "number", 0)()
    elseif ID_FIELDS[key] then
      return firstId(memberOf(node, key))
    end
    return probe(memberOf(node, key), key, depth + 1)
  end

  function meta.__newindex(self, key, value)
    node.use = "table"
    rawset(self, key, value)
  end

  function meta.__call()
    node.result = node.result or {}
    if isQuestion(name) then
      return usedAs(node.result, "boolean", recorder.answer)()
    elseif givesId(name) then
      return firstId(node.result)
    elseif name == "Num" or name == "Length" or name:find("Count$") then
      return usedAs(node.result, "number", 0)()
    end
    return probe(node.result, "", depth + 1)
  end

  return setmetatable({}, meta)
end

-- An enum's values need only differ from each other.
local function enum(node)
  local count = 0
  return setmetatable({}, {
    __index = function(self, key)
      memberOf(node, tostring(key)).use = "enum"
      count = count + 1
      rawset(self, key, count)
      return count
    end,
  })
end

local made = {}

local function standIn(name, member)
  local node = memberOf(recorder.touched, name)
  if name:find("^EB%d") then
    made[name] = made[name] or enum(node)
    return member and made[name][member] or made[name]
  elseif member then
    return probe(memberOf(node, member), member, 2)
  elseif name:find("^%u") then
    return probe(node, name, 1)
  end
  -- What is left is the id of an event or of a command, and only a command is called.
  node.use = node.use or "event"
  return function()
    node.use = "command"
    return true, "OK", "{}"
  end
end

sandbox.provide("*", function(name, member)
  local key = name .. " " .. (member or "")
  made[key] = made[key] or standIn(name, member)
  return made[key]
end)

return recorder
