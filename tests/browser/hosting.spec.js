import { CHASE, expect, TRIO, test } from "./support/inspector.js";
import { packLink } from "./support/links.js";

/** The policy that docs/sharing.md states. */
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; connect-src 'self'; img-src 'self'";

async function openEveryPanel(page) {
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    const panel = page.locator(`[id="${await tab.getAttribute("aria-controls")}"]`);
    await expect(panel.locator("> *").first()).toBeVisible();
    await expect(panel).not.toContainText("could not be shown");
  }
}

test("the site works from a sub-path under a strict Content-Security-Policy", async ({ page, inspector }) => {
  await page.route("**/deep/down/**", async (route) => {
    const response = await route.fetch({ url: route.request().url().replace("deep/down/", "") });
    await route.fulfill({ response, headers: { ...response.headers(), "content-security-policy": POLICY } });
  });
  await page.goto(`./deep/down/${packLink({ scenario: CHASE, view: { step: 5, selected: "Mina" } })}`);
  await inspector.expectStep(5);
  await openEveryPanel(page);
});

test("the single file works from file:// and asks for nothing", { tag: "@firefox" }, async ({
  page,
  inspector,
}) => {
  const file = new URL("../../build/single/aggroscope.html", import.meta.url).href;
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(file);
  await expect.poll(() => inspector.step()).toBeGreaterThan(5);
  await openEveryPanel(page);
  expect(requests.filter((url) => url !== file && !/^(blob|data):/.test(url))).toEqual([]);
});

test("a served mod is replayed to the same step whenever it is saved", async ({
  page,
  inspector,
  baseURL,
}) => {
  const updates = [];
  const save = (update) => updates.push({ name: "Grumpy", ...update });
  const mod = (text) => {
    const files = { "sandbox/setup.lua": `print("${text}")` };
    return { files, scenario: JSON.stringify({ ...TRIO, files }) };
  };
  await page.route(baseURL, async (route) => {
    const html = await (await route.fetch()).text();
    await route.fulfill({
      contentType: "text/html",
      body: html.replace("<head>", '<head><meta name="aggroscope-live" content="live">'),
    });
  });
  await page.route("**/live", (route) => {
    const messages = updates.splice(0).map((update) => `data: ${JSON.stringify(update)}\n\n`);
    return route.fulfill({ contentType: "text/event-stream", body: `retry: 100\n\n${messages.join("")}` });
  });

  save(mod("first version"));
  await page.goto("./");
  await inspector.expectTitle("Trio");
  await expect(inspector.panel("events")).toContainText("first version");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await page.keyboard.press("n");
  await expect(inspector.panel("details")).toContainText("Autonomy");
  await page.keyboard.press("Delete");
  await inspector.expectEdit("removing Mina");
  await page.keyboard.press("End");
  await inspector.expectStep(300);

  save({ error: "lua_manifest.json:3: expected a comma" });
  await expect(inspector.messages).toContainText("expected a comma");
  save(mod("second version"));
  await expect(inspector.panel("events")).toContainText("second version");
  await expect(inspector.messages).not.toContainText("expected a comma");
  expect((await inspector.state()).scenario.entities).toMatchObject([{ name: "Jun" }, { name: "Sora" }]);
  await inspector.expectStep(300);
});
