// An engine's own headers come first in a game's file, and leave macros with ordinary names behind.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Project } from "./project.js";

/** From Unreal's CoreMinimal.h and from <windows.h>. A name with parentheses is a function-like macro. */
const MACROS =
  `check() checkf() checkSlow() verify() verifyf() ensure() unimplemented() TEXT() LIKELY() UNLIKELY()
  PI INDEX_NONE FORCEINLINE RESTRICT CONSTEXPR TRUE FALSE
  min() max() near far small hyper interface IN OUT OPTIONAL CONST VOID ERROR DELETE IGNORE ABSOLUTE RELATIVE
  TRANSPARENT OPAQUE INFINITE Yield() GetObject GetMessage SendMessage GetClassName GetCurrentTime() LoadImage
  DrawText CreateEvent DeleteFile`.split(/\s+/);

test("every public header compiles after Unreal's and Windows's macros", async () => {
  const game = new Project();
  const include = join(await game.unpackNative(), "include");
  const ours = readdirSync(include, { recursive: true }).filter((name) => /\.h(pp)?$/.test(name));
  assert.ok(ours.includes(join("aggroscope", "sim", "world.hpp")));

  // The standard headers go first, because libstdc++ undefines min and max, which would hide a clash.
  const standard = ours.flatMap(
    (name) => readFileSync(join(include, name), "utf8").match(/#include <.*>/g) ?? [],
  );
  const lines = [
    ...new Set(standard),
    ...MACROS.map((name) => `#define ${name.replace("()", "(...)")} @`),
    ...ours.map((name) => `#include <${name}>`),
  ];
  game.write("game.cpp", `${lines.join("\n")}\n`);
  await game.succeed("c++", ["-std=c++20", "-fsyntax-only", "-I", include, "game.cpp"]);
});
