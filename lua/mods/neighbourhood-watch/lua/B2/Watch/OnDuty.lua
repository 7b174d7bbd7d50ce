-- The neighbours who have been sent after a thief, by id.Value. The other two files share this table.
return {}
