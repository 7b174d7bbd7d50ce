import { readdirSync, readFileSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { SITE, serve } from "./support/host.js";
import { CHASE, expect, test } from "./support/inspector.js";
import { packLink, unpackLink } from "./support/links.js";

const POLICY = /```text\n(default-src.*)\n/.exec(
  readFileSync(new URL("../../docs/embeds.md", import.meta.url), "utf8"),
)[1];

let host;
test.beforeEach(async () => {
  host = await serve();
});
test.afterEach(() => host.close());

async function show(page, body, site = host.site) {
  host.page = `<!doctype html><html lang="en"><title>Host</title><script type="module" src="${site}element.js"></script>${body}`;
  await page.goto(`${host.origin}/#host`);
  await page.waitForFunction(() => customElements.get("aggroscope-inspector"));
}

const element = (attributes, child = "") =>
  `<aggroscope-inspector ${attributes}>${child}</aggroscope-inspector>`;
const scrubber = (scope) => scope.getByRole("slider", { name: "Step" });
const expectStep = (scope, step) => expect(scrubber(scope)).toHaveAttribute("aria-valuenow", `${step}`);
const stepOf = async (scope) => Number(await scrubber(scope).getAttribute("aria-valuenow"));

test("six embeds, each with another source, share one download of the engine", async ({ page }) => {
  const json = JSON.stringify(CHASE);
  const small = 'step="30" style="height: 140px" panels="timeline"';
  await show(
    page,
    [
      element(`${small} src="chase.json"`),
      element(`${small} example="brawl"`),
      element(`${small} link="${packLink({ scenario: CHASE })}"`),
      element(small, `<script type="application/json">${json}</script>`),
      element(small, `<pre><code><span>// a comment</span><br><span>${json}</span></code></pre>`),
      element(`${small} id="early"`),
      `<script>early.scenario = ${json}</script>`,
    ].join(""),
  );
  for (const embed of await page.locator("aggroscope-inspector").all()) await expectStep(embed, 30);
  expect(host.requests.filter((path) => path.endsWith(".wasm"))).toHaveLength(1);
  expect(page.workers()).toHaveLength(6);

  await page.evaluate(() => document.body.replaceChildren());
  await expect.poll(() => page.workers().length).toBe(0);
  expect(page.url()).toBe(`${host.origin}/#host`);
});

test("its host steers it and hears from it", async ({ page }) => {
  await show(page, "");
  const seen = await page.evaluate(async (scenario) => {
    const embed = Object.assign(document.createElement("aggroscope-inspector"), { scenario });
    const events = [];
    for (const type of ["ready", "step", "select", "error"]) {
      embed.addEventListener(type, ({ detail }) =>
        events.push([type, detail.step ?? detail.name ?? detail.message]),
      );
    }
    document.body.append(embed);
    await embed.seek(90);
    await embed.select("Jun");
    const position = (await embed.call("GetEntity", ["Mina"])).position;
    const refusal = await embed.call("RemoveAggro", ["Mina"]).catch(({ message }) => message);
    embed.toggleAttribute("editable");
    await embed.call("RemoveAggro", ["Mina"]);
    const holdsAggro = await embed.call("HasActiveAggro", ["Mina"]);
    embed.scenario = '{"entities": [{"name": "Mina", "speed": "fast"}]}';
    await embed.play().catch(() => {});
    return { events, position, refusal, holdsAggro };
  }, CHASE);
  expect(seen).toEqual({
    events: [
      ["ready", 0],
      ["step", 90],
      ["select", "Jun"],
      ["error", expect.stringContaining("fast")],
    ],
    position: [400, 0],
    refusal: expect.stringContaining("read-only"),
    holdsAggro: false,
  });
  await expect(page.locator(".messages")).toContainText("fast");
});

test("it starts when scrolled into view, rests out of it, and leaves the wheel alone", async ({ page }) => {
  const gap = '<div style="height: 2000px"></div>';
  await show(page, gap + element('example="brawl" autoplay') + gap);
  expect(host.requests.filter((path) => path.endsWith(".wasm"))).toEqual([]);
  const embed = page.locator("aggroscope-inspector");
  await embed.scrollIntoViewIfNeeded();
  await expect.poll(() => stepOf(embed)).toBeGreaterThan(5);

  await embed.locator("canvas").first().hover();
  await page.mouse.wheel(0, 1500);
  await expect(embed.getByRole("button", { name: "Play", exact: true })).toBeAttached();
  const rested = await stepOf(embed);
  await embed.scrollIntoViewIfNeeded();
  await expect.poll(() => stepOf(embed)).toBeGreaterThan(rested + 5);
});

test("autoplay=false leaves it paused, and editable=false read-only @firefox", async ({ page }) => {
  await page.goto("./embed.html?autoplay=false&editable=false&step=3#example=brawl");
  await expectStep(page, 3);
  await expect(page.getByLabel("Length of the run")).toBeDisabled();
  await expect(page.getByRole("button", { name: "Play", exact: true })).toBeVisible();
});

test.describe("on an origin that the site does not allow", () => {
  test.use({ expectedErrors: /CORS|ERR_FAILED/ });

  test("the element's snippet says why it is empty", async ({ page, inspector }) => {
    await inspector.open(CHASE);
    await inspector.button("Share").click();
    host.page = await page.getByRole("textbox", { name: "Element" }).inputValue();
    await page.route("**/element.js", (route) => route.abort());
    await page.goto(host.origin);
    await expect(page.getByText("must allow this origin")).toBeVisible();
  });
});

test("it works from another origin, under the stated policy, and opens the inspector at its state", async ({
  page,
  context,
}) => {
  const cdn = await serve();
  try {
    host.headers = { "content-security-policy": POLICY.replaceAll("'self'", cdn.origin) };
    await show(
      page,
      element('example="lua-override" step="40" select="Mina" panels="all" editable'),
      cdn.site,
    );
    await expectStep(page, 40);
    for (const tab of await page.getByRole("tab").all()) await tab.click();
    await expect(page.locator('[data-panel="lua"] .cm-content').first()).toBeAttached();

    const opened = context.waitForEvent("page");
    await page.getByRole("button", { name: "Open in the inspector" }).click();
    const inspector = await opened;
    await expectStep(inspector, 40);
    expect(inspector.url()).toContain(`${cdn.site}#v1.`);
    expect(unpackLink(inspector.url()).view).toMatchObject({ step: 40, selected: "Mina" });
  } finally {
    cdn.close();
  }
});

test("a host's styles change nothing in it", async ({ page }) => {
  const embed = element('src="chase.json" step="30" style="position: fixed; top: 0; left: 0; width: 700px"');
  const picture = async (css) => {
    await page.goto("about:blank");
    await show(page, `<style>${css}</style>${embed}`);
    await expectStep(page, 30);
    return page.locator(".inspector").evaluate((root) =>
      [...root.querySelectorAll("button, p, canvas")].map((part) => {
        const { color, font, letterSpacing, textTransform, direction } = getComputedStyle(part);
        return [color, font, letterSpacing, textTransform, direction, part.offsetWidth, part.offsetHeight];
      }),
    );
  };
  const hostile = `* { color: red !important; font: italic 40px/3 serif !important; letter-spacing: 9px; text-transform: uppercase; direction: rtl }
    button, div, canvas, p { display: none !important } html { font-size: 50px }`;
  expect(await picture(hostile)).toEqual(await picture(""));
});

test("the frame answers its parent, and no other window", async ({ page }) => {
  const address = `${host.site}embed.html?step=10${packLink({ scenario: CHASE })}`;
  const listen = "<script>heard = []; onmessage = ({ data }) => heard.push(data)</script>";
  await show(
    page,
    `${listen}<iframe name="embed" src="${address}" width="700" height="400"></iframe><iframe name="other"></iframe>`,
  );
  await expect
    .poll(() => page.evaluate(() => heard))
    .toEqual([{ type: "aggroscope", event: "ready", detail: { step: 10 } }]);

  await page
    .frame("other")
    .evaluate(() =>
      parent.embed.postMessage({ type: "aggroscope", id: 1, method: "seek", args: [200] }, "*"),
    );
  await page.evaluate(() => {
    embed.postMessage({ type: "aggroscope", id: 2, method: "remove" }, "*");
    embed.postMessage({ type: "aggroscope", id: 3, method: "call", args: ["GetTopTarget", ["Mina"]] }, "*");
  });
  await expect
    .poll(() => page.evaluate(() => heard.slice(1)))
    .toEqual([
      { type: "aggroscope", id: 2, error: expect.stringContaining("Expected a method") },
      { type: "aggroscope", id: 3, result: "Jun" },
    ]);
  await expectStep(page.frameLocator("[name=embed]"), 10);
});

test("every link of the manual leads somewhere", () => {
  const manual = new URL("manual/", SITE);
  const pages = readdirSync(manual).filter((name) => name.endsWith(".html"));
  const docs = readdirSync(new URL("../../docs/", import.meta.url)).filter((name) => name.endsWith(".md"));
  expect(pages).toEqual(expect.arrayContaining(docs.map((name) => name.replace(/md$/, "html"))));
  for (const name of pages) {
    for (const [, href] of readFileSync(new URL(name, manual), "utf8").matchAll(/<a [^>]*href="([^"]+)"/g)) {
      const [file, anchor] = href.split("#");
      if (anchor?.startsWith("example=")) {
        expect(readdirSync(new URL("../../examples/", import.meta.url))).toContain(`${anchor.slice(8)}.json`);
      } else if (!/^(https?:|\.\.\/$)/.test(file)) {
        const ids = [...readFileSync(new URL(file || name, manual), "utf8").matchAll(/ id="([^"]+)"/g)].map(
          (id) => id[1],
        );
        expect([undefined, "top", ...ids], `${name} links to ${href}`).toContain(anchor);
      }
    }
  }
});

test("no page of the manual scrolls sideways on a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 700 });
  await page.goto(`${host.site}manual/index.html`);
  const pages = await page.locator('nav a[href$=".html"]').evaluateAll((links) => links.map((a) => a.href));
  expect(pages.length).toBeGreaterThan(10);
  for (const address of pages) {
    await page.goto(address);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), address).toBe(360);
  }
});

test("an element with more panels is taller, unless its page says otherwise", async ({ page }) => {
  const panels = ["", "graph timeline", "world, Lua", "all"].map((names) => `panels="${names}"`);
  await show(
    page,
    [...panels, 'panels="all" style="height: 300px"']
      .map((more) => element(`example="brawl" ${more}`))
      .join(""),
  );
  const heights = () =>
    page.locator("aggroscope-inspector").evaluateAll((all) => all.map((one) => one.offsetHeight));
  await expect.poll(heights).toEqual([420, 420, 760, 760, 300]);
});

for (const colorScheme of ["light", "dark"]) {
  test(`the manual shows a rule live, with its marks, in the ${colorScheme} theme`, async ({ page }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    await page.goto(`${host.site}manual/aggro.html`);
    for (const mark of ["doc", "ours"]) await expect(page.locator(`.mark.${mark}`).first()).toBeVisible();
    const embed = page.locator("aggroscope-inspector").first();
    await embed.scrollIntoViewIfNeeded();
    await expectStep(embed, 0);
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
}
