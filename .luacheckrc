std = "lua54"
max_line_length = 120
unused_args = false -- an override must declare every parameter, used or not
globals = { "FB2AggroManager", "FB2PseudoSimulationManager", "FB2Action_WalkToAggroChase" }
read_globals = { "inzoi", "INZOI", "UE", "sandbox" }

-- The sample for LÖVE, and its test, run under LuaJIT.
files["capi/luajit"] = { std = "luajit+love" }
files["tests/capi"] = { std = "luajit", globals = { "love" } }

-- Editor definitions declare globals and empty functions, and use none of them.
files["lua/definitions"] = { ignore = { "1..", "21.", "24." }, max_line_length = false }

files["**/tests/*.lua"] = { std = "+busted" }
-- The runner of specs builds the environment that it and luassert run in.
files["lua/src/specs/runner.lua"] = { ignore = { "11.", "12.", "21./_ENV" } }
files["tests/lua/planted/definitions"] = files["lua/definitions"]
files["cli/node/starter/first_spec.lua"] = { std = "+busted" }
