import { test as base, expect } from "@playwright/test";
import { packLink, unpackLink } from "./links.js";

/** Three who stand still until they are provoked. */
export const TRIO = {
  title: "Trio",
  steps: 300,
  settings: { DecayPerMinute: 0 },
  entities: [
    { name: "Mina", position: [-500, 0] },
    { name: "Jun", position: [500, 0] },
    { name: "Sora", position: [0, 300] },
  ],
};

/** Mina walks 10 cm a step towards Jun, and arrives in step 90. */
export const CHASE = {
  ...TRIO,
  title: "Chase",
  calls: [{ step: 0, call: "AddAggro", args: ["Mina", "Jun", 50, "AttackedByOther"] }],
};

const CAMERA = { x: 0, y: 0, span: 1400 };

/** The inspector's page, as its user sees it. */
export class InspectorPage {
  constructor(page) {
    this.page = page;
    this.canvas = this.panel("world").locator("canvas");
    this.scrubber = page.getByRole("slider", { name: "Step" });
    this.messages = page.locator(".messages");
  }

  panel(id) {
    return this.page.locator(`[data-panel="${id}"]`);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Opens a scenario by a link, paused, with a camera that `at` knows. */
  async open(scenario, view = {}) {
    await this.page.goto(`./${packLink({ scenario, view: { camera: CAMERA, ...view } })}`);
    await this.expectTitle(scenario.title);
    await this.expectStep(view.step ?? 0);
  }

  async show(label) {
    await this.page.getByRole("tab", { name: label, exact: true }).click();
  }

  async expectTitle(title) {
    await expect(this.page).toHaveTitle(`${title} · Aggroscope`);
    await expect(this.panel("timeline")).toContainText(/\d\d:\d\d:\d\d/);
  }

  expectStep(step) {
    return expect(this.scrubber).toHaveAttribute("aria-valuenow", `${step}`);
  }

  expectSelected(name) {
    return expect(this.panel("world").getByRole("status")).toHaveText(`${name ?? "Nothing"} is selected`);
  }

  async step() {
    return Number(await this.scrubber.getAttribute("aria-valuenow"));
  }

  /** Where a point of the world lies on the page. */
  async at([x, y]) {
    await this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    const box = await this.canvas.boundingBox();
    const scale = Math.min(box.width, box.height) / CAMERA.span;
    return [box.x + box.width / 2 + x * scale, box.y + box.height / 2 - y * scale];
  }

  async click(point, options) {
    await this.page.mouse.click(...(await this.at(point)), options);
  }

  async drag(from, to) {
    await this.page.mouse.move(...(await this.at(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.at(to)), { steps: 4 });
    await this.page.mouse.up();
  }

  async newScenario() {
    await this.page.getByRole("button", { name: "Gallery" }).click();
    await this.button("New scenario").click();
    await this.expectTitle("Untitled");
  }

  /** The address that the share dialog gives. */
  async link() {
    await this.button("Share").click();
    const link = await this.page.getByRole("textbox", { name: "Link" }).inputValue();
    await this.button("Close").click();
    return link;
  }

  /** The scenario, the view and the hash, as a link made now holds them. */
  async state() {
    return unpackLink(await this.link());
  }

  /** Waits until the edit of that name is the one that would be undone. */
  expectEdit(label) {
    return expect(this.button(`Undo ${label}`)).toBeEnabled();
  }
}

/** Every test fails on an uncaught exception or a console error, but for those it names in `expectedErrors`. */
export const test = base.extend({
  expectedErrors: [null, { option: true }],
  context: async ({ context, expectedErrors }, use) => {
    const errors = [];
    context.on("weberror", (event) => errors.push(event.error().message));
    context.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(context);
    expect(errors.filter((text) => !expectedErrors?.test(text))).toEqual([]);
  },
  inspector: ({ page }, use) => use(new InspectorPage(page)),
});

export { expect };
