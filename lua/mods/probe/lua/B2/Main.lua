-- Records what the game's aggro manager does, for Aggroscope to show and check.
--
-- The idea: a mod can watch without changing anything. Each override runs the game's own body and only notes
-- the call. What no override sees, such as decay, is found by looking at the entries once in a game second.

local recorder = require("Probe.Recorder")

return { on_tick = recorder.look }
