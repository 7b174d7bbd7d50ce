---@meta
-- The game's value types, for the Lua language server.

---An entity's id. Ids compare with `==`. Each is a new object, so key a table by `Value` and not by the id.
---@class FB1EntityId
---@field Value integer # -1 for the invalid id.

---A point, in centimetres. `Z` reads 0 in Aggroscope's flat world.
---@class FVector
---@field X number
---@field Y number
---@field Z number

---A moment of game time.
---@class FDateTime
---@field Ticks integer # 600,000,000 to the game minute.

UE = {}

---@param x? number
---@param y? number
---@param z? number
---@return FVector
function UE.FVector(x, y, z) end

---A read-only list, from 1. Walk it with `ipairs` or `pairs`. The game has no `#` for it: use `Num`.
---@class TArray<T>: {
---  [integer]: T,
---  Num: (fun(self: TArray<T>): integer),
---  Length: (fun(self: TArray<T>): integer),
---  Get: (fun(self: TArray<T>, index: integer): T),
---  ToTable: (fun(self: TArray<T>): T[]),
---}

---A read-only map. Walk it with `pairs`.
---@class TMap<K, V>: {
---  [K]: V,
---  Num: (fun(self: TMap<K, V>): integer),
---  Find: (fun(self: TMap<K, V>, key: K): V?),
---  Keys: (fun(self: TMap<K, V>): TArray<K>),
---  Values: (fun(self: TMap<K, V>): TArray<V>),
---  ToTable: (fun(self: TMap<K, V>): table<K, V>),
---}
