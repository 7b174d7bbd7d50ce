import { AxeBuilder } from "@axe-core/playwright";
import { expect, test } from "./support/inspector.js";

async function expectNoViolations(page, within) {
  const axe = new AxeBuilder({ page }).setLegacyMode();
  const { violations } = await (within
    ? axe.include({ fromShadowDom: ["body > div", within] })
    : axe
  ).analyze();
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  expect.soft(found).toEqual([]);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing in the ${colorScheme} theme`, async ({ page, inspector }) => {
    await page.emulateMedia({ colorScheme });
    await page.goto("./#example=target-switch");
    await inspector.expectTitle("A target switch");
    for (const key of ["n", "Shift+ArrowRight", "2"]) await page.keyboard.press(key);
    await inspector.expectStep(30);
    await expectNoViolations(page);

    await inspector.show("Graph");
    await inspector.button("More").click();
    await expectNoViolations(page);
    for (const name of ["Keyboard shortcuts", "Share", "Gallery"]) {
      await page.getByRole("button", { name }).click();
      await expectNoViolations(page, "dialog");
      await page.keyboard.press("Escape");
    }
  });
}

test("tabs and splitters follow the arrow keys, and leave the cursor alone", async ({ page, inspector }) => {
  await page.goto("./#example=target-switch");
  await inspector.expectTitle("A target switch");
  await page.getByRole("tab", { name: "World" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Graph" })).toBeFocused();
  await expect(inspector.panel("graph")).toBeVisible();

  const width = async () => (await inspector.panel("details").boundingBox()).width;
  const before = await width();
  await page.getByRole("separator", { name: "Size of the side panels" }).press("ArrowLeft");
  await expect.poll(width).toBe(before + 24);
  await inspector.expectStep(0);
});
