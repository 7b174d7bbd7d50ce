import { readFileSync } from "node:fs";
import { CHASE, expect, test } from "../support/inspector.js";
import { unpackLink } from "../support/links.js";
import { choose, enter } from "../support/panels.js";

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

test("forms add a measure, a check and a goal, and results say what they are of", async ({
  inspector,
  page,
}) => {
  await inspector.open({ ...CHASE, title: "Chase", steps: 120 });
  await inspector.show("Study");
  const study = inspector.panel("study");
  await inspector.button("Add a measure").click();
  await study.getByLabel("Name").fill("caught");
  await study.getByLabel("Event source").fill("Mina");
  await inspector.button("Save the measure").click();
  await inspector.button("Add a check").click();
  await study.getByLabel("Name").fill("nobody is caught");
  await study.getByLabel("Check max").fill("0");
  await inspector.button("Save the check").click();
  await page.getByRole("button", { name: "1 failed. Why?" }).click();
  await expect(inspector.panel("findings")).toContainText("caught is 1, above its max of 0");

  await study.getByLabel("Varied path 1").fill("M*.speed");
  await study.getByLabel("Values 1").fill("10, 600");
  await enter(study.getByLabel("seeds"), "2");
  await expect(study).toContainText("All 4 runs.");
  await inspector.button("Add a goal").click();
  await study.getByLabel("Goal 1 max").fill("0.1");
  await expect(study.getByRole("region", { name: "Goals" })).toContainText(
    "1 of 2 combinations meets every goal",
  );
  await expect(study.locator("g.goal")).toHaveCount(1);

  await inspector.button("File").click();
  const recording = readFileSync(new URL("../../formats/recording-v1.jsonl", import.meta.url));
  await choose(page.getByRole("button", { name: "Open a recording" }), {
    name: "a.jsonl",
    buffer: recording,
  });
  await page.getByRole("button", { name: "Back to your scenario" }).click();
  await inspector.show("Study");
  await expect(study).toContainText("4 runs of “Chase”");

  // To look at a run is not to take its values into the next sweep.
  await study.getByRole("button", { name: "Open seed 1" }).first().click();
  await inspector.show("Study");
  await expect(study).toContainText("a run of the study: seed 1, M*.speed=600");
  await expect(study).not.toContainText("These results are of");
  await inspector.button("Use these values").click();
  await expect(study).toContainText("These results are of another version of “Chase”");
  await expect(inspector.panel("findings")).toContainText("Nothing looks wrong");
  expect((await inspector.state()).scenario.entities[0].speed).toBe(10);
});

test("the Pseudo panel charts the day, and says what it saves and changes", async ({ inspector }) => {
  await inspector.open(read("examples/timelines.json"));
  await inspector.show("Pseudo");
  const pseudo = inspector.panel("pseudo");
  await expect(pseudo).toContainText("against 2,880 with everyone always ticking");
  await expect(pseudo.getByRole("img", { name: "Hana: Cafe, Office, Park" })).toBeVisible();
  await pseudo.getByRole("button", { name: /^Hana reaches/ }).click();
  await inspector.expectSelected("Hana");
});

test("a hunt can be cancelled, keeps what it found, and opens it at the failure", async ({ inspector }) => {
  await inspector.open(read("tests/study/bugs/typo-on-abort.json"));
  await inspector.show("Study");
  await inspector.button("Hunt").click();
  await inspector.button("Start hunt").click();
  await expect(inspector.panel("study")).toContainText("RemoveAllAggro", { timeout: 30_000 });
  await inspector.button("Cancel").click();
  await expect(inspector.button("Start hunt")).toBeVisible();
  // The misspelt name is a failure too.
  const error = inspector.panel("study").getByRole("listitem").filter({ hasText: "lua-error at" });
  await error.getByRole("button", { name: "Open at the failure" }).click();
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
