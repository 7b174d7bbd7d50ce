import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { CHASE, expect, test } from "./support/inspector.js";
import { packLink } from "./support/links.js";

const RECORDING = readFileSync(new URL("../formats/recording-v1.jsonl", import.meta.url));

async function saved(button, name) {
  const download = button.page().waitForEvent("download");
  await button.click();
  const path = test.info().outputPath(name);
  await (await download).saveAs(path);
  return path;
}

test("a downloaded page opens offline at its moment, and can make another", async ({ inspector, page }) => {
  const title = '</script><img src=x onerror="alert(1)"><!--';
  await inspector.open({ ...CHASE, title }, { step: 40, selected: "Jun" });
  await inspector.button("Share").click();
  const first = await saved(inspector.button("Download as a page"), "first.html");
  expect(readFileSync(first, "utf8")).not.toContain("alert(1)");

  await page.context().setOffline(true);
  await page.goto(pathToFileURL(first).href);
  await inspector.expectTitle(title);
  await inspector.expectStep(40);
  await inspector.expectSelected("Jun");

  await inspector.scrubber.press("ArrowRight");
  await inspector.expectStep(41);
  await inspector.button("Share").click();
  await page.goto(pathToFileURL(await saved(inspector.button("Download as a page"), "second.html")).href);
  await inspector.expectStep(41);
});

test("a bug report says what failed and why, and opens as a link from any host", async ({
  inspector,
  page,
}) => {
  const failing = { step: 200, call: "GetTopTarget", args: ["Mina"], expect: "Sora" };
  await inspector.open(
    { ...CHASE, title: "``` # Mine", calls: [...CHASE.calls, failing] },
    { step: 20, selected: "Mina" },
  );
  await inspector.button("Share").click();
  await inspector.button("Copy as a bug report").click();
  const report = await page.getByRole("textbox", { name: "Bug report" }).inputValue();
  expect(report).toMatch(/Aggroscope \d+\.\d+/);
  expect(report).toMatch(/````text\nScenario: ``` # Mine\nstep 200: .*GetTopTarget/);
  expect(report).toMatch(/\*\*Why\?\*\*\n\n```text\nstep 20: Mina .*Jun/);

  await inspector.button("Close").click();
  for (const [text, step] of [
    [`https://elsewhere.example/${packLink({ scenario: CHASE, view: { step: 7 } })}`, 7],
    [report, 20],
  ]) {
    await inspector.button("File").click();
    await inspector.button("Open a link…").click();
    await page.getByRole("dialog").getByRole("textbox").fill(text);
    await page.keyboard.press("Enter");
    await inspector.expectStep(step);
  }
});

test("a GIF has the steps that were asked for, and leaves the cursor alone", async ({ inspector, page }) => {
  await inspector.open(CHASE, { step: 100 });
  await inspector.button("Share").click();
  await inspector.button("Save as GIF").click();
  await inspector.button("Save").click();
  await inspector.button("Cancel").click();
  await page.getByRole("spinbutton", { name: "To step" }).fill("15");
  const bytes = [...readFileSync(await saved(inspector.button("Save"), "chase.gif"))];
  const gif = await page.evaluate(async (data) => {
    const decoder = new ImageDecoder({ data: new Uint8Array(data), type: "image/gif" });
    const { image } = await decoder.decode({ frameIndex: 5 });
    return [image.displayWidth, decoder.tracks.selectedTrack.frameCount];
  }, bytes);
  expect(gif).toEqual([640, 6]);
  await inspector.button("Close").click();
  await inspector.expectStep(100);
});

test("an embed and #src= take a recording, and so does a downloaded page", async ({ inspector, page }) => {
  await page.route("**/run.jsonl", (route) => route.fulfill({ body: RECORDING }));
  await page.goto("embed.html?step=3#src=run.jsonl");
  await expect(page.locator(".embed-bar")).toContainText("Recorded");
  await inspector.expectStep(3);

  await page.goto("./#src=run.jsonl");
  await expect(page).toHaveTitle(/^Recorded/);
  await inspector.scrubber.press("ArrowRight");
  await inspector.expectStep(1);
  await page.goto(pathToFileURL(await saved(inspector.button("Download as a page"), "run.html")).href);
  await expect(page).toHaveTitle(/^Recorded/);
  await inspector.expectStep(1);
});
