import type { PageContent } from "../../../wasm/src/types/scenario.ts";
import { download, fileStem } from "../files/download.ts";
import type { Viewer } from "../session/viewer.ts";
import { OWN_HTML } from "../sources/own-html.ts";
import { withRetries } from "../sources/retry.ts";
import { siteAddress } from "../sources/site.ts";
import { withEngine } from "../worker/client.ts";

async function fetchInspector(): Promise<string> {
  const response = await fetch(siteAddress("aggroscope.html"));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.text();
}

/** Hands the user the whole inspector as one file that opens this content, and gives the file's name. */
export async function downloadPage(
  { worker }: Viewer,
  title: string | undefined,
  content: PageContent,
): Promise<string> {
  const inspector = OWN_HTML ?? (await withRetries("The inspector as one file", fetchInspector));
  const name = `${fileStem(title)}.html`;
  download(name, await withEngine(worker, (engine) => engine.writePage(inspector, content)), "text/html");
  return name;
}
