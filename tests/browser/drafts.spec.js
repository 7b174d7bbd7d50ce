import { readFileSync } from "node:fs";
import { CHASE, expect, InspectorPage, TRIO, test } from "./support/inspector.js";
import { MAIN, MODDED, showView } from "./support/panels.js";

/** A draft as each version of the format stores it. These files are never to be edited. */
const frozen = (version) => readFileSync(new URL(`draft-v${version}.json`, import.meta.url), "utf8");
const BOTH = { tag: "@firefox" };

const movedIn = async (inspector) => (await inspector.state()).scenario.calls.map(({ args }) => args[0]);

async function move(inspector, from) {
  await inspector.drag(from, [from[0], -300]);
  await inspector.expectEdit("Teleport");
}

/** After step 0 a drag is a call, which shows in what order the moves were made. */
const LATER = { step: 1 };

test("work survives a reload, at the same step and selection", { tag: "@firefox" }, async ({
  page,
  inspector,
}) => {
  await inspector.open(TRIO, { step: 7 });
  await move(inspector, [500, 0]);
  await page.keyboard.press("ArrowRight");
  await inspector.expectStep(8);
  const before = await inspector.state();
  await page.reload();
  await inspector.expectStep(8);
  expect(await inspector.state()).toEqual(before);
});

test("a draft of version 1 opens, and one that cannot be read is left alone", async ({ page, inspector }) => {
  const stored = {
    "aggroscope.draft.a": frozen(1),
    "aggroscope.draft.b": '{"version":3,"savedAt":1,"scenario":{}}',
    "aggroscope.draft.c": "{",
  };
  await page.addInitScript((entries) => Object.assign(localStorage, entries), stored);
  await page.goto("./");
  await inspector.expectStep(25);
  const { scenario, view } = JSON.parse(frozen(1));
  expect(await inspector.state()).toMatchObject({ scenario, view });
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

test("a link leaves the draft in the gallery, even once it is edited", BOTH, async ({ page, inspector }) => {
  await inspector.open(TRIO, LATER);
  await move(inspector, [500, 0]);
  await inspector.open(CHASE, LATER);
  await move(inspector, [0, 300]);
  await page.getByRole("button", { name: "Gallery" }).click();
  const drafts = page.getByRole("list", { name: "Your drafts" });
  await expect(drafts.getByRole("listitem")).toHaveCount(2);
  await drafts.getByRole("button", { name: "Delete this draft" }).first().click();
  await inspector.button("Delete for good").click();
  await expect(drafts).not.toContainText("Chase");
  await expect(drafts).toContainText(/3 entities · 1 call.* · Teleport/);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await page.getByRole("button", { name: "Gallery" }).click();
  await drafts.getByRole("button", { name: "Trio" }).click();
  await inspector.expectTitle("Trio");
  expect(await movedIn(inspector)).toEqual(["Jun"]);
});

test("two tabs on one draft each keep their own work", async ({ context, inspector }) => {
  await inspector.open(TRIO, LATER);
  await move(inspector, [500, 0]);
  const second = new InspectorPage(await context.newPage());
  await second.page.goto("./");
  await second.expectTitle("Trio");
  await move(second, [0, 300]);
  const stored = () => second.page.evaluate(() => Object.values(localStorage));
  const newest = await stored();
  await inspector.page.evaluate(() => dispatchEvent(new Event("pagehide")));
  expect(await stored(), "a tab that has only looked writes nothing").toEqual(newest);
  await inspector.drag([-500, 0], [-500, -300]);
  await expect.poll(() => movedIn(inspector)).toEqual(["Jun", "Mina"]);

  for (const tab of [inspector, second]) await tab.page.reload();
  expect(await movedIn(inspector)).toEqual(["Jun", "Mina"]);
  expect(await movedIn(second)).toEqual(["Jun", "Sora"]);
});

test(
  "a draft of version 2 opens with its unapplied text and its baseline",
  BOTH,
  async ({ page, inspector }) => {
    // Firefox also runs this in the blank page that it starts with, which has no storage.
    const store = (draft) => location.host && localStorage.setItem("aggroscope.draft.a", draft);
    await page.addInitScript(store, frozen(2));
    await page.goto("./");
    await inspector.expectStep(25);
    const { scenario, view } = JSON.parse(frozen(2));
    expect(await inspector.state()).toMatchObject({ scenario, view });
    await expect((await showView(inspector, "lua", "Lua")).getByRole("textbox")).toHaveText("print(2)");
    await expect(await showView(inspector, "data", "Data", "Scenario JSON")).toContainText("Half typed");
    await expect(await showView(inspector, "compare", "Compare")).toContainText("The runs part at step 65");
  },
);

test("text that version 1 kept apart from its drafts joins the work", async ({ page, inspector }) => {
  const typed = JSON.stringify({ [MAIN]: { base: "", text: "print('kept')" } });
  await page.addInitScript((text) => sessionStorage.setItem("aggroscope.unapplied.lua", text), typed);
  await inspector.open(MODDED);
  await expect((await showView(inspector, "lua", "Lua")).getByRole("textbox")).toHaveText("print('kept')");
});

test(
  "Back goes through this tab's own work, each at its step and camera",
  BOTH,
  async ({ page, context, inspector }) => {
    await page.goto("./");
    await expect(inspector.button("Pause")).toBeVisible();
    const firstTitle = await page.title();
    await inspector.scrubber.press("Home");
    await inspector.expectStep(0);
    await inspector.scrubber.press("Shift+ArrowRight");
    await inspector.expectStep(30);
    await inspector.open(TRIO, { step: 7 });
    await move(inspector, [500, 0]);
    for (const key of ["+", "ArrowRight"]) await page.keyboard.press(key);
    await inspector.expectStep(8);
    const before = await inspector.state();
    await inspector.newScenario();

    const other = new InspectorPage(await context.newPage());
    await other.open(CHASE, LATER);
    await move(other, [0, 300]);
    await other.page.close();

    await page.evaluate(() => history.back());
    await inspector.expectTitle("Trio");
    await inspector.expectStep(8);
    expect(await inspector.state()).toEqual(before);
    await page.evaluate(() => history.back());
    await expect(page).toHaveTitle(firstTitle);
    await inspector.expectStep(30);
    await page.evaluate(() => history.go(2));
    await inspector.expectTitle("Untitled");
  },
);

test(
  "a full storage says so, and loses neither the draft nor the work",
  BOTH,
  async ({ page, inspector }) => {
    await inspector.open(TRIO, LATER);
    await move(inspector, [500, 0]);
    const draft = await page.evaluate(() => {
      const [saved] = Object.values(localStorage);
      for (let size = 1 << 22, key = 0; size > 0; ) {
        try {
          localStorage.setItem(`${key++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
      return saved;
    });
    await move(inspector, [0, 300]);
    await expect(inspector.messages).toContainText("storage is full");
    expect(await page.evaluate(() => Object.values(localStorage))).toContain(draft);

    await inspector.open(CHASE);
    await inspector.button("Undo opening").click();
    await inspector.expectTitle("Trio");
    for (const title of ["One", "Two"]) await inspector.open({ ...CHASE, title });
    await expect(inspector.messages).toContainText("live only in this tab");
    const closesUnasked = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
    expect(await page.evaluate(closesUnasked)).toBe(false);
    await page.getByRole("button", { name: "Gallery" }).click();
    const listed = page.getByRole("list", { name: "Your drafts" }).getByRole("listitem");
    await expect(listed).toHaveText([/Trio.*Not saved/]);
    await listed.getByRole("button", { name: "Trio" }).click();
    await inspector.expectTitle("Trio");
    expect(await movedIn(inspector)).toEqual(["Jun", "Sora"]);
  },
);
