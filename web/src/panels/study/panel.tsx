import { useState } from "preact/hooks";
import { useStyles } from "../../theme/styles.ts";
import { Segmented } from "../../ui/controls.tsx";
import { HuntView } from "./hunt-view.tsx";
import css from "./study.css?inline";
import { SweepView } from "./sweep-view.tsx";

const MODES = { sweep: "Sweep", hunt: "Hunt" };

/** Both views stay mounted, and outlive the runs that they open, so that results are there to come back to. */
export default function StudyPanel() {
  useStyles(css);
  const [mode, setMode] = useState<keyof typeof MODES>("sweep");
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div class="scroll study" tabIndex={0}>
      <Segmented label="Kind of study" options={MODES} value={mode} onChange={(next) => setMode(next)} />
      <div class="study-view" hidden={mode !== "sweep"}>
        <SweepView />
      </div>
      <div class="study-view" hidden={mode !== "hunt"}>
        <HuntView />
      </div>
    </div>
  );
}
