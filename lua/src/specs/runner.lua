-- Runs one test of a spec, with busted's vocabulary. runner.cpp drives it.
--
-- The test is a coroutine. It yields whenever it needs the world to start, step or load, so no Lua is running
-- between steps, and a keyframe holds the test like any other Lua.

local host, realGlobals = ...

local MAX_STEPS = 200000
local MAX_LOADS = 1000
local USUAL_PATIENCE = 3600

local function copyOf(original)
  local copy = {}
  for key, value in host.next, original do
    copy[key] = value
  end
  return copy
end

-- This file and luassert get a copy of the library, which neither a mod nor a stub can change.
local _ENV = copyOf(realGlobals)
local library = _ENV
string, table, coroutine = copyOf(string), copyOf(table), copyOf(coroutine)

-- luassert asks for more than the sandbox has. It walks tables in any order, which is no fault of the mod.
local sandboxPairs = pairs
next = host.next
function pairs(value)
  if getmetatable(value) == nil then
    return next, value
  end
  local walk, state, first = sandboxPairs(value)
  return walk == realGlobals.next and next or walk, state, first
end
io = { type = function() end }
package = { config = "/" }
debug = {
  setmetatable = setmetatable,
  getmetatable = function(value)
    local metatable = getmetatable(value)
    return type(metatable) == "table" and metatable or nil
  end,
  getinfo = function(subject)
    return type(subject) == "function" and host.placeOf(subject) or nil
  end,
}

local modules = {}
local function libraryModule(name)
  if modules[name] == nil then
    local chunk = host.libraryChunk(name, library)
    modules[name] = chunk and (chunk() or true)
  end
  return modules[name]
end
require = libraryModule

-- A spec reads and writes the mod's globals through this table, and the mod cannot see what is in it.
local specGlobals = {
  assert = require("luassert"),
  spy = require("luassert.spy"),
  stub = require("luassert.stub"),
  mock = require("luassert.mock"),
  match = require("luassert.match"),
  require = function(name)
    return libraryModule(name) or realGlobals.require(name)
  end,
}

local function newBlock(parent, name)
  return { parent = parent, name = name, setup = {}, before_each = {}, after_each = {}, teardown = {} }
end

local tests, names = {}, {}
local block = newBlock()
local thread, started, cleanups
local steps, loads = 0, 0
local PENDING = {}

local function nameIn(outer, name)
  return outer.name and outer.name .. " " .. name or name
end

local function addTest(name, test)
  local unique, copies = name, 1
  while tests[unique] do
    copies = copies + 1
    unique = name .. " (" .. copies .. ")"
  end
  tests[unique] = test
  names[#names + 1] = unique
end

local function checkDefinition(what, name, body)
  if thread then
    error(what .. " belongs outside any test and hook.", 0)
  elseif type(name) ~= "string" or name == "" or (body ~= nil and type(body) ~= "function") then
    error(what .. " takes a name and a function.", 0)
  end
end

-- An error among the definitions becomes a failing test, so the other tests still run.
local function define(inner, body)
  local outer = block
  block = inner
  local ok, failure = xpcall(body, host.describeFailure)
  block = outer
  if not ok then
    addTest(nameIn(inner, "(loading)"), { failure = failure })
  end
end

function specGlobals.describe(name, body)
  checkDefinition("describe", name, body or false)
  define(newBlock(block, nameIn(block, name)), body)
end

function specGlobals.it(name, body)
  checkDefinition("it", name, body)
  addTest(nameIn(block, name), { block = block, body = body })
end

function specGlobals.pending(name)
  if thread then
    error(PENDING)
  end
  specGlobals.it(name)
end

for _, hook in ipairs({ "setup", "before_each", "after_each", "teardown" }) do
  specGlobals[hook] = function(body)
    if thread or type(body) ~= "function" then
      error(hook .. " takes a function, and belongs outside any test and hook.", 0)
    end
    table.insert(block[hook], body)
  end
end

function specGlobals.finally(body)
  if not thread or type(body) ~= "function" then
    error("finally takes a function, and belongs inside a test.", 0)
  end
  table.insert(cleanups, 1, body)
end

specGlobals.context = specGlobals.describe
setmetatable(specGlobals, { __index = realGlobals, __newindex = realGlobals })

local function isInTest()
  return coroutine.running() == thread and coroutine.isyieldable()
end

local function checkInTest(what)
  if not isInTest() then
    error(what .. " belongs in a test or its hooks, and not in a describe, a listener or a coroutine.", 0)
  elseif not started and what ~= "sandbox.start" then
    error(what .. " needs a world. Call sandbox.start first.", 0)
  end
end

local function checkCount(what, count)
  if type(count) ~= "number" or not math.tointeger(count) or count < 0 then
    error(what .. " takes a whole number of steps, 0 or more, but got " .. tostring(count) .. ".", 0)
  end
  return math.tointeger(count)
end

function sandbox.start(scenario, changes)
  checkInTest("sandbox.start")
  if started then
    error("a test has one world, and sandbox.start has been called already.", 0)
  elseif not (scenario == nil or type(scenario) == "string" or type(scenario) == "table") then
    error("sandbox.start takes a scenario's path, or a scenario as a table.", 0)
  elseif changes ~= nil and type(changes) ~= "table" then
    error("sandbox.start takes a table of the scenario's keys as its second argument.", 0)
  end
  started = true
  coroutine.yield("start", scenario or {}, changes or {})
end

local function advance(count)
  if count > MAX_STEPS - steps then
    error("the test passes the limit of " .. MAX_STEPS .. " steps. Look for a loop that never ends, "
      .. "or let time pass with sandbox.SkipTime.", 0)
  end
  steps = steps + count
  coroutine.yield("step", count)
end

function sandbox.step(count)
  checkInTest("sandbox.step")
  advance(checkCount("sandbox.step", count or 1))
end

function sandbox.stepUntil(condition, limit)
  checkInTest("sandbox.stepUntil")
  if type(condition) ~= "function" then
    error("sandbox.stepUntil takes a function, but got " .. tostring(condition) .. ".", 0)
  end
  limit = checkCount("sandbox.stepUntil", limit or USUAL_PATIENCE)
  for taken = 0, limit do
    if condition() then
      return taken
    elseif taken < limit then
      advance(1)
    end
  end
  error("sandbox.stepUntil: the condition still does not hold after " .. limit .. " steps.", 0)
end

local loadAtOnce = sandbox.Load
function sandbox.Load(slot, ...)
  if not started or not isInTest() or type(slot) ~= "string" then
    return loadAtOnce(slot, ...)
  end
  loads = loads + 1
  if loads > MAX_LOADS then
    error("the test passes the limit of " .. MAX_LOADS .. " loads. Look for a loop that never ends.", 0)
  end
  local refusal = coroutine.yield("load", slot)
  if refusal then
    error(refusal, 0)
  end
end

-- The hooks of this block and of those around it: the outermost first or, for cleaning up, last.
local function hooksOf(innermost, hook, outermostLast)
  local hooks, each = {}, innermost
  while each do
    for index, body in ipairs(each[hook]) do
      table.insert(hooks, outermostLast and #hooks + 1 or index, body)
    end
    each = each.parent
  end
  return hooks
end

local function play(test)
  if test.failure then
    host.fail(test.failure)
    return "failed"
  elseif not test.body then
    return "pending"
  end

  local outcome = "passed"
  local function describeFailure(problem)
    return problem == PENDING and PENDING or host.describeFailure(problem)
  end
  local function runAll(bodies, evenAfterFailure)
    for _, body in ipairs(bodies) do
      if outcome == "passed" or evenAfterFailure then
        local ok, failure = xpcall(body, describeFailure)
        if failure == PENDING then
          outcome = outcome == "failed" and outcome or "pending"
        elseif not ok then
          if not started and type(failure) == "table" and string.find(failure.text, "No entity", 1, true) then
            failure.text = failure.text .. " The world is empty until sandbox.start."
          end
          host.fail(failure)
          outcome = "failed"
        end
      end
    end
  end

  -- Each test has Lua to itself, so `setup` and `teardown` run for each.
  cleanups = {}
  runAll(hooksOf(test.block, "setup"))
  runAll(hooksOf(test.block, "before_each"))
  runAll({ test.body })
  runAll(cleanups, true)
  runAll(hooksOf(test.block, "after_each", true), true)
  runAll(hooksOf(test.block, "teardown", true), true)
  return outcome
end

local runner = { names = names, globals = specGlobals }

function runner.define()
  define(block, function() host.specChunk(specGlobals)() end)
end

function runner.begin(name)
  thread = tests[name] and coroutine.create(function() return play(tests[name]) end)
  return thread ~= nil
end

function runner.resume(refusal)
  return select(2, assert(coroutine.resume(thread, refusal)))
end

return runner
