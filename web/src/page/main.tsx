import { DropZone } from "../files/drop-zone.tsx";
import { Inspector } from "../inspector/inspector.tsx";
import { mount } from "../inspector/mount.tsx";
import { Session } from "../session/session.ts";
import { isExportedPage, OWN_CONTENT } from "../sources/own-html.ts";
import { engineDownload } from "../worker/engine-download.ts";
import { Header } from "./header.tsx";
import { LiveMod } from "./live.ts";
import { Recordings } from "./recordings.ts";
import { Router } from "./router.ts";
import { rememberedTheme } from "./theme-choice.ts";

// The engine is the largest download, so it does not wait until something needs it.
void engineDownload.start();
// An exported page opens what it holds, and not the latest draft.
if (isExportedPage() && !location.hash && !history.state) history.replaceState(null, "", OWN_CONTENT);
const session = new Session();
const router = new Router(session);
const live = new LiveMod(router);
const recordings = new Recordings(session);
const theme = rememberedTheme();

function Page() {
  const loaded = recordings.loaded.value;
  if (loaded?.controller.onShow.value)
    return <loaded.RecordedPage controller={loaded.controller} theme={theme.value} />;
  return (
    <Inspector session={session} theme={theme.value} standalone>
      <Header router={router} live={live} theme={theme} />
      {loaded && <loaded.SimulatedBar controller={loaded.controller} />}
      <DropZone />
    </Inspector>
  );
}

document.getElementById("splash")?.remove();
const host = document.body.appendChild(document.createElement("div"));
Object.assign(host.style, { position: "fixed", inset: "0" });
mount(host, <Page />);
