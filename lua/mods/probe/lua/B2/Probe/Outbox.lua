-- Holds the lines until the client has stored them, since only the client can write a file.

local M = {}

local PIECE_BYTES = 430 -- In hex and with its number, that is under the 900 characters that a message has carried.
local MAX_WAITING_BYTES = 4000000

local HEX = {}
for byte = 0, 255 do
  HEX[string.char(byte)] = ("%02x"):format(byte)
end

local waiting, waitingBytes, isFull = {}, 0, false
local unconfirmed, firstUnconfirmed = {}, 0

function M.add(line)
  print("AGGROSCOPE " .. line) -- For the ModKit's Output tab. The shipped game shows it nowhere.
  -- If no client ever asks, the recording ends here, which is better than a hole in it.
  isFull = isFull or waitingBytes > MAX_WAITING_BYTES
  if not isFull then
    waiting[#waiting + 1], waitingBytes = line .. "\n", waitingBytes + #line
  end
end

-- The pieces from the one that the client wants next. A message that was lost is so sent again.
function M.piecesFrom(wanted)
  unconfirmed = table.move(unconfirmed, math.max(wanted - firstUnconfirmed, 0) + 1, #unconfirmed, 1, {})
  firstUnconfirmed = wanted
  local text = table.concat(waiting)
  waiting, waitingBytes = {}, 0
  for start = 1, #text, PIECE_BYTES do
    -- Hex passes through a command line unchanged, where quotes and spaces may not.
    unconfirmed[#unconfirmed + 1] = text:sub(start, start + PIECE_BYTES - 1):gsub(".", HEX)
  end
  return unconfirmed
end

return M
