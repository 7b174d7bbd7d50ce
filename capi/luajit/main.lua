-- A LÖVE game on the aggro manager. Move with the arrow keys, and take the purse: the guard gives chase.
-- Put aggroscope_ffi.lua and the library beside this file, and run `love .` here.
local ffi = require("ffi")
local file = ({ Windows = "aggroscope.dll", OSX = "libaggroscope.dylib" })[ffi.os] or "libaggroscope.so"
local ags = require("aggroscope_ffi").load(love.filesystem.getSource() .. "/" .. file)

-- LuaJIT cannot run a callback under compiled code, so any function that calls the library must be interpreted.
jit.off(true, true)

local THIEF, GUARD = 1, 2
local people = { [THIEF] = { x = 100, y = 300, speed = 220 }, [GUARD] = { x = 700, y = 100, speed = 160 } }
local purse = { x = 400, y = 300 }
local seconds, caption, aggro = 0, "Take the purse.", nil

local function check(status)
  if status ~= ags.AGS_OK then error(ffi.string(ags.ags_last_error()), 2) end
end

local function distance(a, b) return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2) end

-- Ids arrive as 64-bit cdata, which is no use as a key. A pixel is a centimetre here.
local function person(id) return people[tonumber(id)] end

-- A Lua error must not pass through the library, so these do nothing that can fail.
local host = ffi.new("ags_aggro_host", {
  size = ffi.sizeof("ags_aggro_host"),
  now = function() return seconds * 30 * ags.AGS_TICKS_PER_SECOND end, -- A game minute takes two seconds.
  locate = function(_, id, position)
    local one = person(id)
    if one then position.x, position.y, position.z = one.x, one.y, 0 end
    return one and 1 or 0
  end,
  start_chase = function(_, source, target, reach) person(source).chase = { target = target, reach = reach } end,
  end_chase = function(_, source)
    local wasChasing = person(source).chase and 1 or 0
    person(source).chase = nil
    return wasChasing
  end,
  fire_arrival = function(_, source, target, reason)
    caption = "Caught, for " .. ffi.string(reason) .. "."
    purse.taken = false
    ags.ags_aggro_remove(aggro, source, target)
  end,
})

function love.load()
  local created = ffi.new("ags_aggro*[1]")
  check(ags.ags_aggro_create(host, nil, nil, 0, created))
  aggro = ffi.gc(created[0], ags.ags_aggro_destroy)
end

local function pursue(id, chaser, dt)
  local target = person(chaser.chase.target)
  local gap = distance(chaser, target)
  if gap > chaser.chase.reach then
    chaser.x = chaser.x + (target.x - chaser.x) / gap * chaser.speed * dt
    chaser.y = chaser.y + (target.y - chaser.y) / gap * chaser.speed * dt
  else
    check(ags.ags_aggro_chase_arrived(aggro, id, chaser.chase.target))
    check(ags.ags_aggro_chase_finished(aggro, id))
  end
end

function love.update(dt)
  local thief = people[THIEF]
  local function stride(key) return love.keyboard.isDown(key) and thief.speed * dt or 0 end
  seconds = seconds + dt
  thief.x, thief.y = thief.x + stride("right") - stride("left"), thief.y + stride("down") - stride("up")
  if not purse.taken and distance(thief, purse) < 25 and distance(people[GUARD], purse) > 130 then
    purse.taken, caption = true, "Run!"
    check(ags.ags_aggro_add(aggro, GUARD, THIEF, 50, "ItemStolen", nil))
  end
  check(ags.ags_aggro_update(aggro))
  for id, one in ipairs(people) do
    if one.chase then pursue(id, one, dt) end
  end
end

function love.draw()
  for id, one in ipairs(people) do love.graphics.circle(id == THIEF and "fill" or "line", one.x, one.y, 20) end
  if not purse.taken then love.graphics.rectangle("fill", purse.x - 6, purse.y - 6, 12, 12) end
  love.graphics.print(caption, 10, 10)
end
