import { readFileSync } from "node:fs";
import { CHASE, expect, InspectorPage, TRIO, test } from "./support/inspector.js";

/** Stored by the first version, and never to be edited. */
const FROZEN = readFileSync(new URL("draft-v1.json", import.meta.url), "utf8");

const movedIn = async (inspector) => (await inspector.state()).scenario.calls.map(({ args }) => args[0]);

async function move(inspector, from) {
  await inspector.drag(from, [from[0], -300]);
  await inspector.expectEdit("Teleport");
}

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
    "aggroscope.draft.a": FROZEN,
    "aggroscope.draft.b": '{"version":2}',
    "aggroscope.draft.c": "{",
  };
  await page.addInitScript((entries) => Object.assign(localStorage, entries), stored);
  await page.goto("./");
  await inspector.expectStep(25);
  const { scenario, view } = JSON.parse(FROZEN);
  expect(await inspector.state()).toMatchObject({ scenario, view });
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

test("a link leaves the draft in the gallery, even once it is edited", async ({ page, inspector }) => {
  await inspector.open(TRIO);
  await move(inspector, [500, 0]);
  await inspector.open(CHASE);
  await move(inspector, [0, 300]);
  await page.getByRole("button", { name: "Gallery" }).click();
  const drafts = page.getByRole("list", { name: "Your drafts" });
  await expect(drafts.getByRole("listitem")).toHaveCount(2);
  await drafts.getByRole("button", { name: "Delete this draft" }).first().click();
  await inspector.button("Delete for good").click();
  await expect(drafts).not.toContainText("Chase");
  await drafts.getByRole("button", { name: "Trio" }).click();
  await inspector.expectTitle("Trio");
  expect(await movedIn(inspector)).toEqual(["Jun"]);
});

test("two tabs on one draft each keep their own work", async ({ context, inspector }) => {
  await inspector.open(TRIO);
  await move(inspector, [500, 0]);
  const second = new InspectorPage(await context.newPage());
  await second.page.goto("./");
  await second.expectTitle("Trio");
  await move(second, [0, 300]);
  await inspector.drag([-500, 0], [-500, -300]);
  await expect.poll(() => movedIn(inspector)).toEqual(["Jun", "Mina"]);

  for (const tab of [inspector, second]) await tab.page.reload();
  expect(await movedIn(inspector)).toEqual(["Jun", "Mina"]);
  expect(await movedIn(second)).toEqual(["Jun", "Sora"]);
});

test("a full storage says so, and loses neither the draft nor the work", async ({ page, inspector }) => {
  await inspector.open(TRIO);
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
  expect(await movedIn(inspector)).toEqual(["Jun", "Sora"]);
});
