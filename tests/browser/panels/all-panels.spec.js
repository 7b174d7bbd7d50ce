import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "../support/inspector.js";
import { packLink } from "../support/links.js";
import { DOUBLING, MAIN, MODDED, pick, showView, VIEWS } from "../support/panels.js";

const markup = (word) => `<img src=x class=injected onerror=alert(1)>${word}`;
const [MINA, JUN, REASON, SITE, TIMELINE] = ["Mina", "Jun", "Reason", "Site", "Timeline"].map(markup);

const MARKED_UP = {
  title: markup("Title"),
  description: markup("Description"),
  steps: 120,
  settings: { ChaseInteractionBagId: markup("Bag") },
  sites: [{ name: SITE, position: [0, 0] }],
  tables: {
    Aggro: [
      {
        Id: REASON,
        Comment: markup("Comment"),
        OnArrivedInteractionId: markup("Interaction"),
        OnTriggeredEmotionId: markup("Emotion"),
      },
    ],
    Timeline: [{ Id: TIMELINE, Schedules: [{ StartTime: 700, EndTime: 900, Site: SITE }] }],
  },
  entities: [
    { name: MINA, group: markup("Group"), timeline: TIMELINE },
    { name: JUN, position: [300, 0], state: "TimelineSimulateOnly", timeline: TIMELINE },
  ],
  files: { [MAIN]: `${DOUBLING}\nprint("${markup("Print")}") error("${markup("Error")}")` },
  calls: [
    {
      step: 0,
      call: "AddAggro",
      args: [MINA, JUN, 50, REASON],
      note: markup("Note"),
      expect: markup("Expect"),
    },
    { step: 1, call: "Save", args: [markup("Slot")] },
  ],
};

/** The words that each view must show, and what to do first to bring them out. */
const SHOWN = {
  Details: [["Mina", "Jun", "Reason", "Emotion", "Group", "Timeline", "Site"]],
  Events: [
    ["Print", "Error"],
    (panel) =>
      panel
        .getByRole("searchbox")
        .fill("(1)>")
        .then(() => panel.getByRole("grid").press("Home")),
  ],
  Plot: [["Jun"]],
  Pseudo: [["Jun", "Slot"]],
  "Make a call": [["Reason"], (panel) => panel.getByLabel("InAggroReason", { exact: true }).click()],
  "Lua console": [
    ["Typed"],
    (panel) => panel.getByRole("textbox").pressSequentially(`"${markup("Typed")}"\n`),
  ],
  "Calls and expects": [["Note", "Expect"], (panel) => panel.getByRole("row").first().click()],
  Lua: [["Error"]],
  Settings: [[]],
  Setup: [["Mina", "Jun"]],
  "Aggro table": [["Reason", "Comment"]],
  "Other tables": [
    ["Timeline"],
    (panel) => panel.getByLabel("Table", { exact: true }).selectOption("Timeline"),
  ],
  "Scenario JSON": [["Title", "Description"]],
};

test("markup in any text of a scenario stays text in every panel", async ({ inspector, page }) => {
  await inspector.open(MARKED_UP, { step: 100, selected: MINA });
  for (const [id, tab, view] of VIEWS) {
    const panel = await showView(inspector, id, tab, view);
    const [words, act] = SHOWN[view ?? tab];
    await act?.(panel);
    for (const word of words) await expect(panel).toContainText(markup(word));
    await expect(page.locator(".injected")).toHaveCount(0);
    await page.keyboard.press("Tab");
  }
});

test("looking at every panel changes neither the run nor the count of an override", async ({ inspector }) => {
  const counting = "FB2AggroManager.Override_HasActiveAggro = function(id) return sandbox.Destroy(id) end";
  await inspector.open(
    { ...MODDED, files: { "sandbox/trap.lua": counting } },
    { step: 60, selected: "Mina" },
  );
  const before = await inspector.state();
  for (const view of VIEWS) await showView(inspector, ...view);
  await inspector.scrubber.press("Home");
  await inspector.expectStep(0);
  for (const step of [30, 60]) {
    await inspector.page.locator(".inspector").press("Shift+ArrowRight");
    await inspector.expectStep(step);
  }
  expect((await inspector.state()).made).toEqual(before.made);
  await expect(await showView(inspector, "lua", "Lua")).toContainText("not run yet");
});

test("a read-only embed shows every panel, answers queries and takes no edit", async ({
  inspector,
  page,
}) => {
  const link = packLink({ scenario: MODDED, view: { step: 20, selected: "Mina" } });
  await page.goto(`embed.html?panels=world details events plot pseudo api lua data timeline${link}`);
  const changers = page.getByRole("button", {
    name: /^(Provoke|Remove|Save|Call$|Run$|Apply|Add\b|New|Delete|Reset)/,
    disabled: false,
  });
  for (const view of VIEWS) {
    const panel = await showView(inspector, ...view);
    await expect(changers).toHaveCount(0);
    await expect(panel.getByRole("switch", { disabled: false })).toHaveCount(0);
  }

  const editor = (await showView(inspector, "lua", "Lua")).getByRole("textbox");
  await editor.pressSequentially("typed");
  await expect(editor).not.toContainText("typed");

  const api = await showView(inspector, "api", "API", "Make a call");
  await pick(api, "Call", "GetTopTarget");
  await inspector.button("Call").click();
  await expect(api.getByRole("status")).toHaveText('"Jun"');
  await expect(inspector.button("Keep as expect")).toHaveCount(0);
});

const SCREENS = {
  "dark and wide": { colorScheme: "dark" },
  "light, by touch at 390 px": {
    colorScheme: "light",
    viewport: { width: 390, height: 800 },
    hasTouch: true,
  },
};

for (const [screen, options] of Object.entries(SCREENS)) {
  test.describe(screen, () => {
    test.use(options);
    test("no panel has an axe violation or scrolls sideways", async ({ inspector, page }) => {
      await inspector.open(MARKED_UP, { step: 100, selected: MINA });
      for (const [id, tab, view] of VIEWS) {
        const panel = await showView(inspector, id, tab, view);
        const axe = new AxeBuilder({ page })
          .setLegacyMode()
          .include({ fromShadowDom: ["body > div", `[data-panel="${id}"]`] });
        const { violations } = await axe.analyze();
        const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
        expect.soft(found, view ?? tab).toEqual([]);
        const overflow = await panel.evaluate((element) =>
          Math.max(
            ...[element, ...element.querySelectorAll(".scroll")].map(
              (box) => box.scrollWidth - box.clientWidth,
            ),
          ),
        );
        expect.soft(overflow, view ?? tab).toBe(0);
      }
    });
  });
}
