import { readFile } from "node:fs/promises";
import { CHASE } from "./inspector.js";

export const MAIN = "lua/B2/Main.lua";

/** Doubles all aggro. */
export const DOUBLING = [
  "FB2AggroManager.Override_AddAggro = function(source, target, value, reason)",
  "  return FB2AggroManager:AddAggro(source, target, 2 * value, reason)",
  "end",
].join("\n");

export const MODDED = { ...CHASE, title: "Modded", files: { [MAIN]: DOUBLING } };

/** Every panel but the canvases, and every view within one: its id, its tab and its view's button. */
export const VIEWS = [
  ["details", "Details"],
  ["events", "Events"],
  ["plot", "Plot"],
  ["pseudo", "Pseudo"],
  ["api", "API", "Make a call"],
  ["api", "API", "Lua console"],
  ["api", "API", "Calls and expects"],
  ["lua", "Lua"],
  ["data", "Data", "Settings"],
  ["data", "Data", "Setup"],
  ["data", "Data", "Aggro table"],
  ["data", "Data", "Other tables"],
  ["data", "Data", "Scenario JSON"],
];

export async function showView(inspector, id, tab, view) {
  await inspector.show(tab);
  if (view) await inspector.button(view).click();
  await inspector
    .panel(id)
    .locator(view ? ".view:not([hidden]) > *" : "> *")
    .first()
    .waitFor();
  return inspector.panel(id);
}

/** Types part of a name into a picker, and clicks the suggestion. */
export async function pick(scope, label, name, typed = name) {
  await scope.getByRole("combobox", { name: label, exact: true }).fill(typed);
  await scope
    .getByRole("option")
    .filter({ has: scope.page().getByText(name, { exact: true }) })
    .click();
}

/** Replaces all the text of an editor. */
export async function retype(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.press("Delete");
  for (const [index, line] of text.split("\n").entries()) {
    if (index > 0) await editor.press("Enter");
    await editor.page().keyboard.insertText(line);
  }
}

/** The file that a click on this button hands over. */
export async function downloaded(button) {
  const [download] = await Promise.all([button.page().waitForEvent("download"), button.click()]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}

/** Answers the picker that a click on this button opens, with a path or a `{name, buffer}`. */
export async function choose(button, file) {
  const [chooser] = await Promise.all([button.page().waitForEvent("filechooser"), button.click()]);
  await chooser.setFiles(typeof file === "string" ? file : { mimeType: "application/octet-stream", ...file });
}

/** Types a new value into a field and presses Enter. In Firefox, `fill` does not count as a change. */
export async function enter(field, text) {
  await field.press("ControlOrMeta+a");
  await field.pressSequentially(text);
  await field.press("Enter");
}
