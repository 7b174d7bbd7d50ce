import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, Project } from "./project.js";

const game = new Project();
const prefix = await game.unpackNative();
cpSync(join(prefix, "share/aggroscope/luajit"), game.folder, { recursive: true });
cpSync(join(prefix, "lib/libaggroscope.so"), game.path("libaggroscope.so"), { dereference: true });

test("LuaJIT knows every function and constant of the header", async () => {
  const header = readFileSync(join(prefix, "include/aggroscope/aggroscope.h"), "utf8");
  const names = new Set(header.match(/\bags_\w+(?=\()|\bAGS_\w+/g));
  for (const name of ["AGS_API", "AGS_BUILDING_LIBRARY", "AGS_NEVER"]) names.delete(name);
  const script = `local module = require("aggroscope_ffi")
    local ags = module.load("./libaggroscope.so")
    for name in ("${[...names].join(" ")}"):gmatch("%S+") do assert(ags[name]) end
    print(ags.AGS_NO_ENTITY, module.AGS_NEVER)`;
  assert.equal(await game.succeed("luajit", ["-e", script]), "-1\t9223372036854775807LL\n");
});

test("the LÖVE sample's guard catches the thief", async () => {
  const story = await game.succeed("luajit", [join(checkout, "tests/capi/love_test.lua")]);
  assert.equal(story, "Take the purse. Run! Caught, for ItemStolen.\n");
});
