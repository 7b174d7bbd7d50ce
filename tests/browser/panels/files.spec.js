import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { CHASE, expect, TRIO, test } from "../support/inspector.js";
import { choose, DOUBLING, downloaded, MAIN, MODDED } from "../support/panels.js";

const TAUNT = fileURLToPath(new URL("../../../lua/mods/taunt", import.meta.url));

const zip = (files) => Buffer.from(zipSync(files));

async function fileMenu(inspector, item) {
  await inspector.button("File").click();
  return inspector.page.getByRole("banner").getByRole("button", { name: item });
}

const openFile = async (inspector, name, buffer) =>
  choose(await fileMenu(inspector, "Open a scenario"), { name, buffer });

test("a scenario opens as PowerShell saves it, and downloads again", async ({ inspector }) => {
  await inspector.open(TRIO);
  await openFile(inspector, "bad.json", Buffer.from('{\n"steps": -4}'));
  await expect(inspector.messages).toContainText("bad.json:2");
  await inspector.expectTitle("Trio");

  await openFile(inspector, "chase.json", Buffer.from(`\uFEFF${JSON.stringify(CHASE)}`, "utf16le"));
  await inspector.expectTitle("Chase");
  const { name, buffer } = await downloaded(await fileMenu(inspector, "Download the scenario"));
  expect(name).toBe("chase.json");
  expect(JSON.parse(buffer)).toMatchObject(CHASE);
});

test("a mod opens as a folder, a zip and a dropped file, and downloads as a zip", async ({
  inspector,
  page,
}) => {
  await inspector.open(CHASE, { step: 20 });
  const lua = inspector.panel("lua");
  await choose(await fileMenu(inspector, "Open a mod's folder"), TAUNT);
  await expect(lua.getByRole("option")).toContainText([/Aggro_patch.json/, /B2AggroManager.lua/]);

  const project = {
    "내 모드\\workspace\\lua\\B2\\Main.lua": strToU8(DOUBLING),
    "내 모드/art.bin": new Uint8Array(9),
  };
  await openFile(inspector, "mod.zip", zip(project));
  await expect(lua.getByRole("option")).toHaveText([MAIN]);
  await expect(lua).toContainText("ran 1 time");

  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["return 1"], "Extra.lua"));
    return dropped;
  });
  await lua.getByRole("textbox").dispatchEvent("dragover", { dataTransfer });
  await expect(page.getByText("Drop to open")).toBeVisible();
  await lua.getByRole("textbox").dispatchEvent("drop", { dataTransfer });
  await inspector.expectEdit("opening Extra.lua");
  await inspector.expectStep(20);

  await page.reload();
  await inspector.expectStep(20);
  const files = unzipSync((await downloaded(await fileMenu(inspector, "Download the mod"))).buffer);
  const inProject = ["lua/B2/Extra.lua", MAIN, "lua/lua_manifest.json"].map(
    (path) => `내 모드/workspace/${path}`,
  );
  expect(Object.keys(files).sort()).toEqual(["내 모드/art.bin", ...inProject]);
  expect(strFromU8(files[inProject[1]])).toBe(DOUBLING);
});

test("a dropped folder is walked, and its mod is offered to the scenario opened next", async ({
  inspector,
  page,
}) => {
  await inspector.open(TRIO);
  const devTools = await page.context().newCDPSession(page);
  const data = { items: [], files: [TAUNT], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devTools.send("Input.dispatchDragEvent", { type, data, x: 300, y: 300 });
  }
  await inspector.expectEdit("opening taunt");

  await choose(await fileMenu(inspector, "Open a scenario"), join(TAUNT, "test.json"));
  await inspector.button("Use the one that was open").click();
  await inspector.expectEdit("adding the mod");
  await expect(inspector.panel("lua").getByRole("option")).toContainText([
    /Aggro_patch.json/,
    /B2AggroManager.lua/,
  ]);
});

test("a bad zip is refused with its cause, and the mod stays", async ({ inspector }) => {
  const good = zip({ [MAIN]: strToU8("print(1)") });
  const bomb = zip({ [MAIN]: new Uint8Array(65 * 2 ** 20) });
  const lying = Buffer.from(bomb);
  lying.writeUInt32LE(10, 22);
  const zips = {
    "escape.zip": [
      zip({ [MAIN]: strToU8(""), "lua/../../../evil.lua": strToU8("") }),
      "lua/../../../evil.lua",
    ],
    "bomb.zip": [bomb, "limit of 64 MiB"],
    "lying.zip": [lying, "limit of 64 MiB"],
    "cut.zip": [good.subarray(0, 50), "cut short"],
    "packaged.zip": [zip({ "lua/B2/Main.luac": strToU8("IZUI....") }), "source project"],
    "other.zip": [zip({ "photo.png": strToU8("") }), "nothing of a mod"],
  };
  await inspector.open(MODDED);
  for (const [name, [buffer, cause]] of Object.entries(zips)) {
    await openFile(inspector, name, buffer);
    await expect(inspector.messages).toContainText(`Could not open ${name}`);
    await expect(inspector.messages).toContainText(cause);
  }
  await expect(inspector.button("Undo")).toBeDisabled();
});
