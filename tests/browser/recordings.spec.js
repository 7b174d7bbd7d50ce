import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { AxeBuilder } from "@axe-core/playwright";
import { CHASE, expect, TRIO, test } from "./support/inspector.js";
import { choose, downloaded } from "./support/panels.js";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));
const MARKUP = "<img src=x onerror=alert(1)>";

/** Mina's total at step 61 is wrong, and a note holds markup. */
const SPOILT = readFileSync(pathOf("../formats/recording-v1.jsonl"), "utf8")
  .replace('"Total": 90', '"Total": 85')
  .replace("the door jammed", MARKUP);

async function fileMenu(inspector, item) {
  await inspector.button("File").click();
  return inspector.page.getByRole("button", { name: item });
}

const openRecording = async (inspector, name, text) =>
  choose(await fileMenu(inspector, "Open a recording"), { name, buffer: Buffer.from(text) });

const mode = (page) => page.locator(".mode");

test("the probe's files open as a recording, and its fit can be simulated", async ({ inspector, page }) => {
  const lines = `{"recording": 1}
{"t": 0, "call": "AddAggro", "args": [1, 2, 500, "AttackedByOther"], "result": true}
{"t": 1, "aggro": 1, "entries": [{"TargetEntityId": 2, "Total": 234}]}
`;
  const hex = Buffer.from(lines).toString("hex");
  const folder = test.info().outputPath("recording");
  mkdirSync(folder, { recursive: true });
  for (const [index, text] of [hex.slice(0, 100), hex.slice(100)].entries()) {
    writeFileSync(join(folder, `piece${index + 1}.cfg`), `AGGROSCOPE_PIECE.${index + 1}.${text}.`);
  }
  await inspector.open(TRIO);
  await choose(await fileMenu(inspector, "Open a mod's folder"), folder);
  await inspector.show("Check");
  await inspector.button("Simulate with these settings").click();
  await expect(mode(page)).toHaveText("Simulated");
  await inspector.show("Data");
  await expect(inspector.panel("data").getByLabel("MaxAggro", { exact: true })).toHaveValue("234");
});

test("a recording is shown, checked and taken over, and the page always says which it shows @firefox", async ({
  inspector,
  page,
}) => {
  await inspector.open(TRIO);
  await openRecording(inspector, "bad.jsonl", `${SPOILT}oops\n`);
  await expect(inspector.messages).toContainText("bad.jsonl:23");
  await expect(mode(page)).toHaveCount(0);

  await openRecording(inspector, "game.log", SPOILT.replaceAll(/^(?=.)/gm, "[LogLua] AGGROSCOPE "));
  await expect(mode(page)).toHaveText("Recorded");
  await expect(page.getByText("bad.jsonl:23")).toHaveCount(0);
  await expect(page.locator('path[data-mark="difference"]')).toHaveAttribute("d", /^M/);
  await inspector.button("1 difference").click();
  await expect(inspector.panel("check")).toContainText("Mina's aggro on Jun is 85, where our rules give 90");
  await inspector.button("Go to step 61").click();
  await inspector.expectStep(61);
  await expect(inspector.panel("details")).toContainText("18446744073709551557");
  await expect(inspector.panel("details")).toContainText("calm");

  await inspector.button("Simulate from here").click();
  await expect(mode(page)).toHaveText("Simulated");
  await inspector.expectTitle("A frozen sample of format 1, from step 61");
  await inspector.show("Plot");
  await expect(inspector.panel("plot")).toContainText("recorded");

  await inspector.button("Back to the recording").click();
  await expect(mode(page)).toHaveText("Recorded");
  await inspector.expectStep(61);
  await inspector.scrubber.press("End");
  await inspector.scrubber.press("ArrowRight");
  await inspector.expectStep(90);
  await inspector.show("Events");
  await expect(inspector.panel("events")).toContainText(MARKUP);
  await expect(inspector.panel("events").locator("img")).toHaveCount(0);
});

test("a run downloads as a recording, which opens with no differences and leaves the scenario as it was", async ({
  inspector,
  page,
}) => {
  await inspector.open(CHASE, { step: 40 });
  const { name, buffer } = await downloaded(await fileMenu(inspector, "Download a recording"));
  expect(name).toBe("chase.jsonl");
  await openRecording(inspector, name, buffer);
  await inspector.button("No differences").click();
  await expect(inspector.panel("check")).toContainText("The recording follows our rules");
  expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations).toEqual([]);
  expect((await downloaded(inspector.button("Download the recording"))).buffer).toEqual(buffer);

  await inspector.button("Back to your scenario").click();
  await inspector.expectTitle("Chase");
  await inspector.expectStep(40);
});

test("a followed file that grows, is cut off and is replaced loses nothing that was shown", async ({
  inspector,
  page,
}) => {
  const folder = mkdtempSync(join(tmpdir(), "aggroscope-"));
  const file = join(folder, "game.jsonl");
  const words = [pathOf("../../build/npm/cli/node/main.js"), "serve", "--follow", file, "--port", "0"];
  const server = spawn(process.execPath, words, { stdio: ["ignore", "pipe", "inherit"] });
  const header = (source) => `{"recording": 1, "source": "${source}"}\n`;
  const walk = (t) => `{"t": ${t}, "entity": 1, "name": "Mina", "position": [${10 * t}, 0]}\n`;
  try {
    await page.goto(`${await once(server.stdout, "data")}`.match(/http:\S+/)[0]);
    await expect(page.getByText("Waiting for a recording")).toBeVisible();
    writeFileSync(file, header("First") + walk(0) + walk(10) + walk(20).slice(0, 25));
    await inspector.expectStep(10);
    appendFileSync(file, `${walk(20).slice(25)}oops\n${walk(30)}`);
    await inspector.expectStep(30);
    await expect(page.getByRole("banner")).toContainText(/Live.*1 bad line/);

    truncateSync(file, header("First").length + walk(0).length);
    await page.waitForResponse(/\/recording$/);
    await inspector.expectStep(30);

    writeFileSync(file, header("Second") + walk(0) + walk(5));
    await expect(page.getByRole("banner")).toContainText("Second");
    await inspector.expectStep(5);
    await page.getByRole("combobox", { name: "Run" }).selectOption({ index: 0 });
    await expect(page.getByRole("banner")).toContainText("First");
    await expect(inspector.scrubber).toHaveAttribute("aria-valuemax", "30");

    writeFileSync(file, "[Log] rotated\n");
    await expect(inspector.messages).toContainText("has no header line yet");
    await page.getByRole("combobox", { name: "Run" }).selectOption({ index: 1 });
    await expect(page.getByRole("banner")).toContainText("Second");
    appendFileSync(file, `[Log] AGGROSCOPE ${header("Third")}[Log] AGGROSCOPE ${walk(0)}`);
    await expect(page.getByRole("banner")).toContainText("Third");
    await expect(inspector.messages).not.toContainText("has no header line yet");

    await inspector.button("Simulate from here").click();
    await expect(page.getByLabel("Length of the run")).toHaveValue("600");
    expect(await page.evaluate(() => localStorage.length)).toBe(0);
  } finally {
    await page.goto("about:blank");
    server.kill();
    rmSync(folder, { recursive: true });
  }
});
