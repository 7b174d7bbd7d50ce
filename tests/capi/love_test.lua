-- Plays the LÖVE sample in the current folder with no window: the thief walks to the purse and stands there.
local frame, captions = 0, {}
local function ignore() end
local function show(text)
  if text ~= captions[#captions] then table.insert(captions, text) end
end

love = {
  filesystem = { getSource = function() return "." end },
  keyboard = { isDown = function(key) return key == "right" and frame <= 82 end },
  graphics = { circle = ignore, rectangle = ignore, print = show },
}
dofile("main.lua")
love.load()
-- That is long enough for LuaJIT to compile whatever it may.
while frame < 3000 do
  frame = frame + 1
  love.update(1 / 60)
  love.draw()
end
print(table.concat(captions, " "))
