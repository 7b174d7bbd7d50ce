import { CircleDot, Download, FlaskConical, FolderOpen, PanelTop, Radio, X } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Json } from "../../../wasm/src/types/scenario.ts";
import { download } from "../files/download.ts";
import { DropZone } from "../files/drop-zone.tsx";
import { chooseFiles } from "../files/picking.ts";
import { bytesOf } from "../files/reading.ts";
import { Inspector } from "../inspector/inspector.tsx";
import logo from "../page/logo.svg";
import pageCss from "../page/page.css?inline";
import { SessionContext } from "../session/hooks.ts";
import { refusal } from "../session/problems.ts";
import { downloadPage } from "../share/export-page.ts";
import type { Theme } from "../theme/palette.ts";
import { useStyles } from "../theme/styles.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Empty, Problems } from "../ui/display.tsx";
import { formatNumber } from "../ui/format.ts";
import type { RecordingController } from "./controller.ts";
import { RECORDING_PANELS } from "./opening.ts";
import type { Choice, RecordedSession } from "./recorded-session.ts";
import css from "./recording.css?inline";
import { Liveness, Verdict } from "./status.tsx";

export { RecordingController } from "./controller.ts";

/** Chooses among all the recordings that have been opened or followed, if there are several. */
function Runs({ session }: { session: RecordedSession }) {
  const chosen = session.chosen.value;
  const runs = session.versions.value.flatMap((version) =>
    Array.from(
      { length: version.parts },
      (_, index): Choice => ({ version, part: index + 1 < version.parts ? index + 1 : 0 }),
    ),
  );
  if (runs.length < 2) return null;
  return (
    <select
      aria-label="Run"
      value={runs.findIndex(({ version, part }) => version === chosen?.version && part === chosen.part)}
      onChange={async (event) =>
        session.report(
          "That run could not be shown.",
          await session.show(runs[event.currentTarget.selectedIndex]),
        )
      }
    >
      {runs.map(({ version }, index) => (
        <option key={index} value={index}>
          Run {index + 1}: {version.name}
        </option>
      ))}
    </select>
  );
}

/** The page opens the recording at this moment, with the same files under it. */
async function exportRecording(session: RecordedSession, { version, part }: Choice): Promise<void> {
  try {
    const files = session.underlays.peek().map(({ bytes }) => bytes);
    const underlay =
      files.length > 0 ? { with: (await session.worker.engine.layUnder({}, files)) as Json } : {};
    const view = { ...session.view(), name: version.name, part, ...underlay };
    const name = await downloadPage(session, session.title.peek(), {
      recording: await bytesOf(version.bytes),
      view,
    });
    session.notices.show({
      tone: "info",
      text: `${name} holds all of ${version.name}, other lines of a log included.`,
    });
  } catch (error) {
    session.report("Could not make the page.", refusal(error));
  }
}

function RecordedHeader({ controller }: { controller: RecordingController }) {
  useStyles(pageCss);
  useStyles(css);
  const session = controller.recorded;
  const version = session.chosen.value?.version;
  const title = session.title.value;
  const [takingOver, setTakingOver] = useState(false);
  useEffect(() => {
    const before = document.title;
    const own = `Recorded: ${title} · Aggroscope`;
    document.title = own;
    return () => {
      if (document.title === own) document.title = before;
    };
  }, [title]);
  const takeOver = async () => {
    setTakingOver(true);
    session.report("Could not simulate from here.", await controller.simulateFromHere());
    setTakingOver(false);
  };

  return (
    <header class="header recorded-header">
      <h1>
        <img src={logo} alt="" width={24} height={24} />
        <span>Aggroscope</span>
      </h1>
      <span
        class="mode"
        data-mode="recorded"
        title="All that you see is what was recorded. None of it is simulated."
      >
        <CircleDot size={13} aria-hidden="true" />
        Recorded
      </span>
      <strong class="truncate">{title}</strong>
      <Runs session={session} />
      <div class="standing row grow">
        <Liveness session={session} />
        <Verdict session={session} />
      </div>
      <IconButton
        icon={FolderOpen}
        label="Open a file"
        onClick={() => chooseFiles(controller.simulated, {})}
      />
      <IconButton
        icon={Download}
        label="Download the recording"
        disabled={!version}
        onClick={() => version && download(version.name, version.bytes, "application/x-ndjson")}
      />
      <IconButton
        icon={PanelTop}
        label="Download as a page"
        disabled={!version}
        onClick={() => session.chosen.value && exportRecording(session, session.chosen.value)}
      />
      <Button
        variant="primary"
        class="captioned"
        icon={FlaskConical}
        aria-label="Simulate from here"
        title="Start a scenario from this moment, with the recording as its ghosts"
        disabled={!version || takingOver}
        onClick={takeOver}
      >
        <span>Simulate from here</span>
      </Button>
      <IconButton icon={X} label="Back to your scenario" onClick={() => controller.leave()} />
    </header>
  );
}

function Waiting({ session }: { session: RecordedSession }) {
  return (
    <div class="recording-waiting">
      <Empty icon={Radio} title="Waiting for a recording">
        <p>The file has no header line yet. This page shows it as soon as the game writes one.</p>
        <Problems problems={session.unshownProblems.value} />
      </Empty>
    </div>
  );
}

/** The whole page while it shows a recording. */
export function RecordedPage({
  controller,
  theme,
}: {
  controller: RecordingController;
  theme: Theme | "auto";
}) {
  const session = controller.recorded;
  const hasRecording = session.chosen.value !== null;
  return (
    <Inspector session={session} panels={hasRecording ? RECORDING_PANELS : []} theme={theme} standalone>
      <RecordedHeader controller={controller} />
      {!hasRecording && <Waiting session={session} />}
      <SessionContext.Provider value={controller.simulated}>
        <DropZone />
      </SessionContext.Provider>
    </Inspector>
  );
}

/** Stands under the page's header while a recording is open behind the user's scenario. */
export function SimulatedBar({ controller }: { controller: RecordingController }) {
  useStyles(css);
  const takeover = controller.takeover.value;
  const isPinned = controller.simulated.comparedWith.value?.name === "baseline";
  const ghosts = isPinned ? "the pinned baseline" : "what was recorded";
  const title = controller.recorded.title.value;
  if (!controller.recorded.chosen.value && controller.recorded.connected.value === null) return null;
  return (
    <section class="simulated-bar" aria-label="Simulated">
      <span class="mode" data-mode="simulated">
        <FlaskConical size={13} aria-hidden="true" />
        Simulated
      </span>
      <p class="truncate grow">
        {takeover
          ? `Our rules play on from step ${formatNumber(takeover.step)} of ${takeover.title}. The dashed ghosts are ${ghosts}.`
          : `This is a scenario. The recording, ${title}, is still open.`}
      </p>
      {takeover && !isPinned && (
        <Button variant="ghost" onClick={() => controller.dropGhosts()}>
          Hide the ghosts
        </Button>
      )}
      <Button icon={CircleDot} onClick={() => controller.enter()}>
        Back to the recording
      </Button>
    </section>
  );
}
