import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";
import { causeOf, packagePath } from "./files.ts";
import { followedFile } from "./follow.ts";
import { LiveFeed } from "./live.ts";
import { siteListener } from "./site.ts";

/** Where the links of `aggroscope link` point, unless the package has a homepage. */
const USUAL_PORT = 8420;

const HELP = `Open the inspector on loopback, and replay when a file is saved.
Usage: aggroscope serve [SCENARIO] [--filter TEXT] [--mod DIR] [--defs DIR] [--with FILE] [--port N] [--no-open]
       aggroscope serve --follow FILE [--with FILE] [--port N] [--no-open]

  SCENARIO       a scenario file to open
  --filter TEXT  opens the test with this text in its name, if SCENARIO is a spec or a folder
  --mod DIR      a mod folder to put into the open scenario, with its tests
  --defs DIR     the game's definitions, if the mod's ModKit project does not name them
  --follow FILE  a recording or a game's log, to show live as it grows
  --with FILE    settings, tables, a plan or a level to lay under the scenario or the recording
  --solid LAYER, --level NAME, --cell CM
                 how to read the level under a scenario, as for import
  --port N       0 takes any free port (default: ${USUAL_PORT}, or any if that is taken)
  --no-open      only print the address`;

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, "127.0.0.1"), "listening");
  } catch (error) {
    throw new Error(`cannot listen on port ${port}: ${causeOf(error)}`);
  }
}

function openBrowser(address: string): void {
  const openers: Record<string, string> = { win32: "explorer.exe", darwin: "open" };
  spawn(openers[process.platform] ?? "xdg-open", [address], { stdio: "ignore", detached: true })
    .on("error", () => console.log("No browser could be started: open that address yourself."))
    .unref();
}

export async function serve(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      mod: { type: "string", multiple: true, default: [] },
      defs: { type: "string", multiple: true, default: [] },
      with: { type: "string", multiple: true, default: [] },
      solid: { type: "string", multiple: true, default: [] },
      level: { type: "string", multiple: true, default: [] },
      cell: { type: "string", multiple: true, default: [] },
      filter: { type: "string" },
      follow: { type: "string" },
      port: { type: "string" },
      "no-open": { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  const { mod: mods, with: underlays, solid, level, cell, filter, follow, port } = values;
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  if (positionals.length > 1) throw new Error(`serve takes one scenario, not ${positionals.length}`);
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65535)) {
    throw new Error(`--port takes a number from 0 to 65535, not "${port}"`);
  }

  const watched = [...positionals, ...mods];
  if (follow !== undefined && watched.length > 0)
    throw new Error("--follow does not go with a scenario or --mod");
  if (follow === undefined && positionals.length === 0 && underlays.length > 0)
    throw new Error("--with needs a scenario or --follow, to lay the file under");
  if (positionals.length === 0 && [...solid, ...level, ...cell].length > 0)
    throw new Error("--solid, --level and --cell need a scenario, and a level after --with");
  if (watched.length === 0 && values.defs.length > 0) throw new Error("--defs needs a scenario or --mod");
  if (positionals.length === 0 && filter !== undefined)
    throw new Error("--filter needs a spec, or a folder of them");
  const underlay = {
    "--with": underlays,
    "--solid": solid,
    "--level": level,
    "--cell": cell,
    "--filter": filter === undefined ? [] : [filter],
  };
  const feed =
    watched.length > 0 ? await LiveFeed.open(positionals[0], mods, underlay, values.defs) : undefined;
  const followed = follow === undefined ? undefined : followedFile(follow, underlays);
  const server = createServer(siteListener(packagePath("build/site"), feed, followed));
  if (port === undefined) await listen(server, USUAL_PORT).catch(() => listen(server, 0));
  else await listen(server, Number(port));

  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  console.log(`The inspector is at ${address}`);
  if (feed) console.log(`Watching for saved files: ${watched.join(", ")}`);
  if (followed) console.log(`Following ${followed.path}`);
  console.log("Press Ctrl+C to stop.");
  if (process.stdout.isTTY && !values["no-open"]) openBrowser(address);
  return 0;
}
