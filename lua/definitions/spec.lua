---@meta
-- What a `*_spec.lua` file has, for the Lua language server. The game has none of it.

---Groups tests. Its name goes in front of theirs.
---@param name string
---@param body fun()
function describe(name, body) end
context = describe

---One test, with a world and Lua of its own. Without a body it is pending.
---@param name string
---@param body? fun()
function it(name, body) end

---A test that is still to be written. Inside a test, it ends that test as pending.
---@param name? string
---@param body? fun()
function pending(name, body) end

---@param body fun()
function before_each(body) end

---Runs even if the test has failed.
---@param body fun()
function after_each(body) end

---Runs for each test, before its `before_each`.
---@param body fun()
function setup(body) end

---Runs for each test, after its `after_each`.
---@param body fun()
function teardown(body) end

---Inside a test: runs when that test ends.
---@param body fun()
function finally(body) end

---luassert, as in `assert.are.same(a, b)` and `assert.spy(s).was.called(1)`.
---@type any
assert = assert
---@type any
spy = {}
---@type any
stub = {}
---@type any
mock = {}
---@type any
match = {}

---Gives the test its world, and loads the mods. Stand-ins that were provided before it are there as they load.
---@param scenario? string|table # A path, such as "tests/town.json", or a scenario's keys.
---@param changes? table # Keys that replace the scenario's own, such as `{ seed = 2 }`.
function sandbox.start(scenario, changes) end

---Plays on. 30 steps are a real second, and 60 a game minute.
---@param count? integer # 1 by default.
function sandbox.step(count) end

---Plays on until the condition holds, and fails the test if it does not within the limit.
---@param condition fun(): any
---@param limit? integer # 3600 steps by default.
---@return integer steps # How many it took.
function sandbox.stepUntil(condition, limit) end
