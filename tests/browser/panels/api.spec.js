import { CHASE, expect, TRIO, test } from "../support/inspector.js";
import { pick, showView } from "../support/panels.js";

test("a result is kept as an expect in the place where it was true", async ({ inspector }) => {
  await inspector.open(TRIO, { step: 7, selected: "Mina" });
  const api = await showView(inspector, "api", "API");
  const results = api.getByRole("status", { name: "Result" });
  const call = api.getByRole("button", { name: "Call", exact: true });
  await pick(api, "Call", "GetTopTarget", "toptar");
  await call.click();
  await expect(results).toHaveText(["null"]);

  await pick(api, "Call", "AddAggro");
  await pick(api, "InTargetEntityId", "Jun");
  await pick(api, "InAggroReason", "ItemStolen", "stol");
  await api.getByLabel("InAggroValue").fill("plenty");
  await call.click();
  await expect(api.getByRole("alert")).toContainText("plenty");
  await api.getByLabel("InAggroValue").fill("40");
  await api.getByLabel("InAggroValue").press("Enter");
  await expect(results).toHaveText(["true", "null"]);

  for (const kept of [1, 2]) {
    await inspector.button("Keep as expect").last().click();
    await expect(inspector.button("Kept as expect")).toHaveCount(kept);
  }
  expect((await inspector.state()).scenario.calls).toEqual([
    { step: 7, call: "GetTopTarget", args: ["Mina"], expect: null },
    { step: 7, call: "AddAggro", args: ["Mina", "Jun", 40, "ItemStolen"], expect: true },
  ]);
  await inspector.button("Calls and expects").click();
  await expect(api.getByRole("img", { name: "passed" })).toHaveCount(2);
});

test("every call has a form, and records, points and enums get through", async ({ inspector }) => {
  await inspector.open(TRIO, { selected: "Jun" });
  const api = await showView(inspector, "api", "API");
  const picker = api.getByRole("combobox", { name: "Call", exact: true });
  await picker.click();
  await expect(api.getByRole("option", { name: "GetStateHash" })).toBeAttached();
  const names = await api.getByRole("option").locator(".truncate").allTextContents();
  expect(names.length).toBeGreaterThanOrEqual(29 + 23);
  for (const name of names) {
    await picker.fill(name);
    await expect(api.getByRole("form", { name, exact: true })).toBeVisible();
  }

  await pick(api, "Call", "Spawn");
  await api.getByLabel("name", { exact: true }).fill("Hana");
  await api.getByLabel("position y").fill("-250.5");
  await api.getByText("more fields").first().click();
  await api.getByLabel("level", { exact: true }).selectOption("SLOD2");
  await api.getByRole("button", { name: "Call", exact: true }).click();
  await inspector.expectEdit("Spawn");
  expect((await inspector.state()).scenario.calls[0].args).toEqual([
    { name: "Hana", position: [0, -250.5], level: "SLOD2" },
  ]);
});

test("a failed expect shows both sides, and its call can be removed", async ({ inspector }) => {
  const wrong = { step: 20, call: "GetTopTarget", args: ["Mina"], expect: "Sora" };
  await inspector.open({ ...CHASE, calls: [...CHASE.calls, wrong] });
  const api = await showView(inspector, "api", "API", "Calls and expects");
  await api.getByRole("row", { name: "GetTopTarget" }).click();
  await expect(api.getByRole("status")).toHaveText(['"Sora"', '"Jun"']);
  await expect(api.getByRole("img", { name: "failed" })).toBeVisible();
  await inspector.button("Remove").click();
  await expect(api.getByRole("row")).toHaveCount(1);
});

test("the console runs expressions and statements, and shows prints and errors @firefox", async ({
  inspector,
}) => {
  await inspector.open(TRIO, { step: 3 });
  const api = await showView(inspector, "api", "API", "Lua console");
  const prompt = api.getByRole("textbox", { name: "Lua code" });
  const entries = [
    ["x = 6 print('a=b')", /a=b$/],
    ["x * #({ 1, y = 2 }) == 6 and x * 7", /42Keep as expect$/],
    ["print(1) print(2)", /1\s2$/],
    ["1+1 -- a=b", /2Keep as expect$/],
    ["for i = 1, 1200 do print(i) end", /200 earlier lines not shown.*201\s.*1200$/s],
    ["nothing()", /attempt to call a nil value/],
  ];
  for (const [index, [code, output]] of entries.entries()) {
    await prompt.fill(code);
    await prompt.press("Enter");
    await expect(api.getByRole("listitem").nth(index)).toHaveText(output);
  }
  await prompt.press("ArrowUp");
  await expect(prompt).toHaveValue("nothing()");

  await inspector.button("Keep as expect").first().dblclick();
  await expect(inspector.button("Kept as expect")).toHaveCount(1);
  const { calls } = (await inspector.state()).scenario;
  expect(calls.map((call) => call.expect)).toEqual([undefined, 42, undefined, undefined, undefined]);
});
