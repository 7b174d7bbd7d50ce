import { useEffect, useRef } from "preact/hooks";
import { useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Segmented } from "../../ui/controls.tsx";
import { HuntView } from "./hunt-view.tsx";
import { studyOf } from "./state.ts";
import css from "./study.css?inline";
import { SweepView } from "./sweep-view.tsx";

const MODES = { sweep: "Sweep", hunt: "Hunt" };

export default function StudyPanel() {
  useStyles(css);
  const study = studyOf(useSession());
  const mode = study.mode.value;
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    // The panel also goes while a recording is on show. The study ends only with the whole inspector.
    const root = panel.current?.getRootNode();
    return () => void (root?.isConnected || study.dispose());
  }, [study]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <div ref={panel} class="scroll study" tabIndex={0}>
      <Segmented
        label="Kind of study"
        options={MODES}
        value={mode}
        onChange={(next) => (study.mode.value = next)}
      />
      <div class="study-view" hidden={mode !== "sweep"}>
        <SweepView />
      </div>
      <div class="study-view" hidden={mode !== "hunt"}>
        <HuntView />
      </div>
    </div>
  );
}
