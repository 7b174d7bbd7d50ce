import assert from "node:assert/strict";
import { on, once } from "node:events";
import { renameSync, rmSync } from "node:fs";
import { request } from "node:http";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { Project, shove } from "./project.js";

const project = await Project.withTarball();

/** Sends the path exactly as written, where `fetch` would tidy it. */
async function ask(address, path, options = {}) {
  const [response] = await once(request(address, { path, agent: false, ...options }).end(), "response");
  return response;
}

const statusOf = async (...what) => (await ask(...what)).resume().statusCode;

/** Gives a function that waits for the next message of the live feed that passes a test. */
async function listen(t, address) {
  const response = await ask(address, "/live");
  const lines = on(
    createInterface({ input: response }).on("error", () => {}),
    "line",
  );
  t.after(() => response.destroy());
  return async (isWanted) => {
    for (;;) {
      const [line] = (await lines.next()).value;
      const message = line && JSON.parse(line.replace("data: ", ""));
      if (message && isWanted(message)) return message;
    }
  };
}

test("it serves the site, and nothing else to nobody else", async (t) => {
  const address = await project.serve(t);
  assert.doesNotMatch(await (await fetch(address)).text(), /aggroscope-live/);
  assert.equal(await statusOf(address, "/embed.html?theme=dark"), 200);
  assert.equal(await statusOf(address, "/", { headers: { Host: `localhost:${address.port}` } }), 200);

  // The package's own package.json lies two folders above the site.
  const escapes = ["/../../", "/%2e%2e/%2e%2e/", "/..%2f..%2f", "/..\\..\\", "/..%5c..%5c", "/%00", "/%"];
  for (const start of escapes) assert.equal(await statusOf(address, `${start}package.json`), 404, start);
  for (const Host of ["example.test", "localhost.example.test", "127.0.0.1.example.test:80"]) {
    assert.equal(await statusOf(address, "/", { headers: { Host } }), 403, Host);
  }
  assert.equal(await statusOf(address, "/", { method: "POST" }), 405);
});

test("the feed follows a mod through saves, new files, faults and its removal", {
  timeout: 60_000,
}, async (t) => {
  const textOf = (message, path) => `${message.files?.[`mods/mod/${path}`]}`;
  project.write("mod/lua/B2/Main.lua", "print(1)");
  const next = await listen(t, await project.serve(t, ["--mod", "mod/."]));
  assert.equal((await next((message) => textOf(message, "lua/B2/Main.lua") === "print(1)")).name, "mod");

  for (const text of ["print(2)", "print(3)"]) {
    project.write("draft", text);
    renameSync(project.path("draft"), project.path("mod/lua/B2/Main.lua"));
    await next((message) => textOf(message, "lua/B2/Main.lua") === text);
  }
  project.write("mod/lua/B2/Deep/New.lua", "return 4");
  await next((message) => textOf(message, "lua/B2/Deep/New.lua") === "return 4");

  rmSync(project.path("mod"), { recursive: true });
  await next((message) => /no such file or folder/i.test(message.error));
  project.write("mod/lua/B2/Main.lua", "print(5)");
  await next((message) => textOf(message, "lua/B2/Main.lua") === "print(5)");
});

test("the feed follows a scenario, and places its errors", { timeout: 60_000 }, async (t) => {
  project.write("scene.json", '{"steps": }');
  const next = await listen(t, await project.serve(t, ["scene.json"]));
  assert.match((await next(() => true)).error, /scene\.json:1:11/);
  project.write("scene.json", { ...shove, title: "Mended" });
  assert.equal(JSON.parse((await next((message) => message.scenario)).scenario).title, "Mended");
});

test("a taken port, a bad port and a missing mod are refused by name", async (t) => {
  const { port } = await project.serve(t);
  const refusals = [
    [["--port", port], /already in use/],
    [["--port", "http"], /--port takes a number/],
    [["--mod", "absent"], /absent: .*no such file or folder/],
    [["--mods", "mod"], /--mods/],
  ];
  for (const [words, cause] of refusals) {
    const { status, err } = await project.aggroscope(["serve", ...words]);
    assert.equal(status, 2);
    assert.match(err, cause);
  }
});

test("it follows one recording, from before it exists until it is replaced, and gives out no other file", async (t) => {
  project.write("logs/secret.log", "secret");
  const address = await project.serve(t, ["--follow", "logs/game.log"]);
  const pieces = on(await ask(address, "/recording"), "data", { close: ["end"] });
  project.write("logs/game.log", "first\n");
  assert.equal(`${(await pieces.next()).value}`, "first\n");
  project.write("logs/game.log", "other and longer\n");
  assert.equal((await pieces.next()).done, true);

  assert.deepEqual(await (await fetch(new URL("recording.json", address))).json(), {
    name: "game.log",
    with: [],
  });
  for (const path of ["/recording/../secret.log", "/logs/secret.log", "/secret.log", "/live"]) {
    assert.equal(await statusOf(address, path), 404, path);
  }
  assert.equal(await statusOf(address, "/recording", { headers: { Host: "example.test" } }), 403);
  assert.equal(await statusOf(await project.serve(t), "/recording"), 404);
});

test("it follows the probe's folder: each piece once, in the order of their names", async (t) => {
  project.write("config/probe/002.cfg", "second");
  project.write("config/probe/001.cfg", "first");
  project.write("config/notes.txt", "no piece");
  const address = await project.serve(t, ["--follow", "config"]);
  let text = "";
  for await (const bytes of await ask(address, "/recording")) {
    text += bytes;
    if (text.includes("third")) break;
    if (text.endsWith("second\n")) project.write("config/probe/003.cfg", "third");
  }
  assert.equal(text, "first\nsecond\nthird\n");
});

test("a mod is served with its specs, and --filter opens one of them", { timeout: 60_000 }, async (t) => {
  const spec = (steps) =>
    `it("waits", function() sandbox.start("tests/town.json") sandbox.step(${steps}) end) pending("later")`;
  project.write("tested/lua/B2/Main.lua", "print(1)");
  project.write("tested/lua/lua_manifest.json", {});
  project.write("tested/tests/town.json", { entities: [{ name: "Mina" }] });
  project.write("tested/tests/a_spec.lua", spec(7));
  const next = await listen(
    t,
    await project.serve(t, ["tested/tests", "--filter", "waits", "--mod", "tested"]),
  );
  const { scenario, files } = await next(() => true);
  assert.deepEqual(JSON.parse(scenario).test, { file: "mods/tested/tests/a_spec.lua", name: "waits" });
  assert.deepEqual(JSON.parse(scenario).files, files);
  project.write("tested/tests/a_spec.lua", spec(9));
  await next((message) => JSON.parse(message.scenario ?? "{}").steps === 9);
});
