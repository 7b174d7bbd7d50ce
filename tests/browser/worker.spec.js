import { CHASE, expect, test } from "./support/inspector.js";
import { packLink } from "./support/links.js";

const MODDED = {
  ...CHASE,
  files: { "sandbox/setup.lua": "FB2AggroManager.Override_AddAggro = function() return false end" },
};

test("a worker that is killed is noticed, and the scenario goes on without Lua", async ({
  page,
  inspector,
}) => {
  await inspector.open(MODDED, { step: 20 });
  await inspector.drag([0, 300], [0, -300]);
  await inspector.expectEdit("Teleport");
  const before = await inspector.state();
  await page.workers()[0].evaluate(() => void setTimeout(close));
  await expect.poll(() => page.workers()).toEqual([]);
  await page.keyboard.press("ArrowRight");
  await expect(inspector.messages).toContainText("The simulation is not answering. Your scenario is safe.");

  await inspector.button("Go on without Lua").click();
  await expect(inspector.messages).toContainText("Lua is switched off");
  await expect(inspector.panel("events")).toContainText("AttackedByOther");
  // It goes on to the step that was asked for while nothing answered.
  await inspector.expectStep(21);
  await inspector.scrubber.press("ArrowLeft");
  expect((await inspector.state()).scenario).toEqual(before.scenario);
  await inspector.button("Turn it on").click();
  await expect(inspector.messages).toBeEmpty();
  await expect.poll(() => inspector.state()).toEqual(before);
});

test("a worker that crashes says why, and restarts at the same step", async ({ page, inspector }) => {
  await inspector.open(CHASE, { step: 20 });
  const before = await inspector.state();
  await page.workers()[0].evaluate(() => {
    self.postMessage = () => void setTimeout(() => reportError(new Error("out of memory")));
  });
  await page.keyboard.press("ArrowRight");
  await expect(inspector.messages).toContainText(/has stopped \(.*out of memory\)/);
  await inspector.button("Restart").click();
  await expect.poll(() => inspector.state()).toEqual(before);
});

test("a new scenario that is asked for while the first example loads opens paused", async ({
  page,
  inspector,
}) => {
  let resolve;
  const asked = new Promise((done) => (resolve = done));
  await page.route("**/*.wasm", (route) => asked.then(() => route.continue()));
  await page.goto("./");
  await page.getByRole("button", { name: "Gallery" }).click();
  await inspector.button("New scenario").click();
  resolve();
  await inspector.expectTitle("Untitled");
  expect((await inspector.state()).view).toEqual({ step: 0, selected: null });
  await expect(inspector.button("Play")).toBeVisible();
  await page.reload();
  await inspector.expectTitle("Untitled");
});

test("a scenario that is slow to load can be cancelled, which keeps the one before", async ({
  page,
  inspector,
}) => {
  await inspector.open(CHASE, { step: 20 });
  const before = await inspector.state();
  const calls = Array(5000).fill({ call: "RunLua", args: ["for i = 1, 9e6 do end"] });
  await page.goto(`./${packLink({ scenario: { calls } })}`);
  await inspector.button("Cancel").click();
  await expect(inspector.messages).toContainText("It was cancelled.");
  await expect.poll(() => inspector.state()).toEqual(before);
});
