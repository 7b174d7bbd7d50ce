import { readFileSync } from "node:fs";
import { CHASE, expect, test } from "../support/inspector.js";
import { unpackLink } from "../support/links.js";
import { enter } from "../support/panels.js";

const read = (path) => JSON.parse(readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8"));
const GUARD = { ...read("examples/tuning-a-guard.json"), steps: 200 };

test("a sweep charts its runs, and a point opens that very run, here and from the report @firefox", async ({
  inspector,
  page,
  context,
  browserName,
}) => {
  await inspector.open(GUARD);
  await inspector.show("Study");
  const study = inspector.panel("study");
  await expect(study.getByRole("region", { name: "This run" })).toContainText("longestPursuit");
  await study.getByLabel("Values 1").fill("9..1");
  await inspector.button("Run sweep").click();
  await expect(study.getByRole("alert")).toContainText("Expected a rising range");

  await study.getByLabel("Values 1").fill("1, 30");
  await inspector.button("Vary another").click();
  await study.getByLabel("Varied path 2").fill("DecayPerMinute");
  await inspector.button("Run sweep").click();
  await expect(study.getByRole("alert")).toContainText("is varied twice");
  await inspector.button("Do not vary DecayPerMinute").last().click();

  await enter(study.getByLabel("seeds"), "4");
  await inspector.button("longestPursuit").click();
  await expect(study).toContainText("All 8 runs.");
  const dot = `[data-set='{"DecayPerMinute":30}'] > circle[data-seed="3"]`;

  // Playwright is not told of downloads in Firefox.
  if (browserName === "chromium") {
    const [report] = await Promise.all([page.waitForEvent("download"), inspector.button("Report").click()]);
    const viewer = await context.newPage();
    await viewer.setContent(readFileSync(await report.path(), "utf8"));
    await viewer.evaluate(() => {
      window.open = (address) => (document.title = address);
    });
    await viewer.locator(dot).last().dispatchEvent("click");
    await expect(viewer).toHaveTitle(/#v1\./);
    expect(unpackLink(await viewer.title()).scenario).toMatchObject({ seed: 3, set: { DecayPerMinute: 30 } });
    await viewer.close();
  }

  await study.locator(dot).dispatchEvent("click");
  await inspector.expectEdit("opening a run of the study");
  expect((await inspector.state()).scenario).toMatchObject({
    seed: 3,
    settings: { DecayPerMinute: 30 },
    entities: GUARD.entities,
  });
});

test("a hunt can be cancelled, keeps what it found, and opens it at the failure", async ({ inspector }) => {
  await inspector.open(read("tests/study/bugs/typo-on-abort.json"));
  await inspector.show("Study");
  await inspector.button("Hunt").click();
  await inspector.button("Start hunt").click();
  await expect(inspector.panel("study")).toContainText("RemoveAllAggro", { timeout: 30_000 });
  await inspector.button("Cancel").click();
  await expect(inspector.button("Start hunt")).toBeVisible();
  await inspector.button("Open at the failure").click();
  await inspector.expectTitle("lua-error at lua/B2/Main.lua:3");
});

test("the Lua panel shades lines that never ran, and shows a line's past, watches and prints", async ({
  inspector,
  page,
}) => {
  const code = [
    "FB2AggroManager.Override_NotifyChaseArrived = function(source, target)",
    "  if source == target then",
    "    return",
    "  end",
    "  print('arrived', { source })",
    "  FB2AggroManager:NotifyChaseArrived(source, target)",
    "end",
  ];
  await inspector.open({ ...CHASE, files: { "lua/B2/Main.lua": code } });
  await inspector.show("Lua");
  const lua = inspector.panel("lua");
  await expect(lua.locator(".cm-never-ran")).toHaveText(["return"]);

  await lua.getByText("'arrived'").click();
  await expect(page.locator(".scrubber-marked-steps path")).toHaveAttribute("d", /^M\d+ 1v28$/);
  await inspector.button("Go to step 90").click();
  await expect(lua.getByRole("definition")).toHaveText(["Mina#1", "Jun#2"]);

  await inspector.button("Watches").click();
  await lua.getByLabel("Add a watch").fill("sandbox.GetEntity('Mina').position.X");
  await lua.getByLabel("Add a watch").press("Enter");
  await expect(lua.locator("output")).toHaveText("400");
  await expect(lua.getByRole("img", { name: "From -500 to 400" })).toBeVisible();

  await inspector.button("Prints (1)").click();
  await expect(lua.getByRole("region", { name: "Debugger" })).toContainText("90Main.lua:5arrived {Mina#1}");
});
