-- Feuds: three attacks begin one, the neighbours join in, a night cools it, and a meal ends it.

local rules = require("Feud.Rules")

inzoi.event.on("time.hour_changed", function(event)
  rules.onHour(event.hour)
end)
