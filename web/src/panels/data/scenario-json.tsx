import { json } from "@codemirror/lang-json";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Problem, Scenario } from "../../../../wasm/src/types/scenario.ts";
import { SCENARIO_JSON } from "../../session/document.ts";
import { useSession, VisibleContext } from "../../session/hooks.ts";
import { joinTyped } from "../../session/typed-json.ts";
import { withEngine } from "../../worker/client.ts";
import { type Caret, Editor } from "../shared/editor.tsx";
import { EditorBar } from "../shared/editor-bar.tsx";

const CHECK_AFTER_MS = 400;
const JOINS = "The scenario has changed since this edit began. Applying keeps both changes.";
const LANGUAGE = json();

/** A worker that is lost is reported elsewhere. */
const ignore = () => {};

export function ScenarioJson() {
  const session = useSession();
  const { document, worker } = session;
  const scenario = session.scenario.value;
  const typed = document.unapplied.value[SCENARIO_JSON];
  const visible = useContext(VisibleContext);
  const [written, setWritten] = useState<{ of: Scenario; text: string }>();
  const [problems, setProblems] = useState<Problem[]>([]);
  const [caret, setCaret] = useState<Caret>();
  const applied = written?.of === scenario ? written.text : undefined;
  // Until the worker has written a changed scenario out, the editor keeps what it showed.
  const shown = useRef<string>(undefined);
  shown.current = typed?.text ?? applied ?? shown.current;

  useEffect(() => {
    if (!visible || !scenario || applied !== undefined) return;
    withEngine(worker, (engine) => engine.writeScenario(scenario)).then(
      (text) => setWritten({ of: scenario, text }),
      ignore,
    );
  }, [scenario, visible, worker.trouble.value]);

  useEffect(() => {
    if (!typed) return setProblems([]);
    let live = true;
    const check = () =>
      worker.engine.readScenario(typed.text).then((read) => live && setProblems(read.problems), ignore);
    const timer = setTimeout(check, CHECK_AFTER_MS);
    return () => {
      live = false;
      clearTimeout(timer);
    };
  }, [typed]);

  const apply = async () => {
    if (!typed) return;
    const joined = await joinTyped(session, typed, session.snapshot());
    if (joined.kind === "cancelled") return;
    const change = joined.kind === "joined" ? () => joined.scenario : typed.text;
    const outcome = await session.edit("the JSON edit", change, { applies: { [SCENARIO_JSON]: typed } });
    if (!outcome.ok) return setProblems(outcome.problems);
    const warnings = joined.kind === "joined" ? problems : outcome.problems;
    // Reading drops what it warns of, such as a misspelt key, so the warning must outlive the text.
    if (warnings.length > 0) {
      session.notices.show({ tone: "warning", text: "Applied, with warnings.", problems: warnings });
    }
  };

  if (shown.current === undefined) return null;
  return (
    <>
      <Editor
        key={session.opened.value}
        label="The scenario as JSON"
        text={shown.current}
        language={LANGUAGE}
        readOnly={!session.editable.value}
        problems={problems.filter(({ file }) => !file)}
        caret={caret}
        onChange={(text) => document.type(SCENARIO_JSON, text, applied)}
        onApply={apply}
      />
      <EditorBar
        dirty={typed !== undefined}
        stale={typed && applied !== undefined && typed.base !== applied ? JOINS : undefined}
        problems={problems}
        onGoTo={({ file, line, column }) => line && !file && setCaret({ line, column })}
        onApply={apply}
        onDiscard={() => document.discard("discarding the JSON edit", [SCENARIO_JSON])}
      />
    </>
  );
}
