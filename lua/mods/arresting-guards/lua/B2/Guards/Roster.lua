-- Who is on duty, by id.Value. A module runs once, so every script that requires it gets this same table.
return {}
