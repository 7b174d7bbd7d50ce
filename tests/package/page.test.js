// The two ways in which a modder opens the inspector: one file on disk, and `serve` beside their editor.
import { copyFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, expect as hastyExpect } from "@playwright/test";
import { chromiumOptions } from "../browser/support/browsers.js";
import { Project, packaged, shove } from "./project.js";

const expect = hastyExpect.configure({ timeout: 30_000 });
const project = await Project.withTarball();
project.write("shove.json", { ...shove, title: "Shove" });

const browser = await chromium.launch(chromiumOptions);
after(() => browser.close());

const viewport = { width: 1440, height: 900 };
const eventsOf = (page) => page.locator('[data-panel="events"]');

test("aggroscope.html opens a link that the command made, offline and alone in a folder", async () => {
  copyFileSync(packaged("aggroscope.html"), project.path("aggroscope.html"));
  const base = pathToFileURL(project.path("aggroscope.html")).href;
  const { out: link } = await project.aggroscope(["link", "shove.json", "--base", base]);
  const page = await browser.newPage({ viewport, offline: true });
  await page.goto(link.trim());
  await expect(page).toHaveTitle(/^Shove/);
  await expect(eventsOf(page)).toContainText("Mina");
});

test("the served page replays when a file of the mod is saved", async (t) => {
  project.write("mod/lua/B2/Main.lua", 'print("first draft")');
  const address = await project.serve(t, ["shove.json", "--mod", "mod"]);
  const page = await browser.newPage({ viewport });
  await page.goto(address.href);
  await expect(eventsOf(page)).toContainText("first draft");
  project.write("mod/lua/B2/Main.lua", 'print("second draft")');
  await expect(eventsOf(page)).toContainText("second draft");
  await expect(eventsOf(page)).not.toContainText("first draft");
});

test("a served mod is added to the files of the scenario that is open", async (t) => {
  project.write("other/lua/lua_manifest.json", "{}");
  project.write("other/lua/B2/Main.lua", 'print("from the served mod")');
  project.write("own.json", { ...shove, files: { "lua/B2/Main.lua": 'print("from its own")' } });
  const address = await project.serve(t, ["--mod", "other"]);
  const { out: link } = await project.aggroscope(["link", "own.json", "--base", address.href]);
  const page = await browser.newPage({ viewport });
  await page.goto(link.trim());
  await expect(eventsOf(page)).toContainText(/from its own.*from the served mod/s);
});

test("a served mod is held to the game's definitions", async (t) => {
  project.write(
    "snow/lua/B2/Main.lua",
    "local kind = 'Blizzard' inzoi.getB2Manager('FB2' .. kind .. 'Manager')",
  );
  project.write("defs/weather.lua", "---@class FB2WeatherManager\n---@field Rain fun()");
  const address = await project.serve(t, ["shove.json", "--mod", "snow", "--defs", "defs"]);
  const page = await browser.newPage({ viewport });
  await page.goto(address.href);
  await expect(eventsOf(page)).toContainText('the game has no class "FB2BlizzardManager"');
});
