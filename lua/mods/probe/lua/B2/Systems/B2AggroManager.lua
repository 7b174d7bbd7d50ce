-- Each call that changes aggro runs as it always does, and is recorded.

local recorder = require("Probe.Recorder")

local M = {}

function M.Override_AddAggro(manager, source, target, value, reason)
  return recorder.call(manager, "AddAggro", source, target, value, reason)
end

function M.Override_DecreaseAggroByReason(manager, source, reason, value)
  recorder.call(manager, "DecreaseAggroByReason", source, reason, value)
end

function M.Override_DecreaseAggroByTargetReason(manager, source, target, reason, value)
  recorder.call(manager, "DecreaseAggroByTargetReason", source, target, reason, value)
end

function M.Override_RemoveAggro(manager, source)
  recorder.call(manager, "RemoveAggro", source)
end

function M.Override_RemoveAggroForTarget(manager, source, target)
  recorder.call(manager, "RemoveAggroForTarget", source, target)
end

function M.Override_OnEntityRemoved(manager, entity)
  recorder.call(manager, "OnEntityRemoved", entity)
end

function M.Override_NotifyChaseArrived(manager, source, target)
  recorder.call(manager, "NotifyChaseArrived", source, target)
end

function M.Override_NotifyChaseFinished(manager, source)
  recorder.call(manager, "NotifyChaseFinished", source)
end

function M.Override_NotifyChaseAbortedByUser(manager, source)
  recorder.call(manager, "NotifyChaseAbortedByUser", source)
end

return M
