import { json } from "@codemirror/lang-json";
import { useContext, useEffect, useState } from "preact/hooks";
import type { Problem } from "../../../../wasm/src/types/scenario.ts";
import { useSession, VisibleContext } from "../../session/hooks.ts";
import { useDrafts } from "../shared/drafts.ts";
import { type Caret, Editor } from "../shared/editor.tsx";
import { EditorBar } from "../shared/editor-bar.tsx";

const FILE = "scenario.json";
const CHECK_AFTER_MS = 400;
const LANGUAGE = json();

/** A worker that is lost is reported elsewhere. */
const ignore = () => {};

export function ScenarioJson() {
  const session = useSession();
  const { engine } = session.worker;
  const scenario = session.scenario.value;
  const visible = useContext(VisibleContext);
  const { drafts, write, drop } = useDrafts("scenario");
  const [applied, setApplied] = useState<string>();
  const [problems, setProblems] = useState<Problem[]>([]);
  const [caret, setCaret] = useState<Caret>();
  const draft = drafts[FILE];

  const refresh = () => engine.writeScenario(session.scenario.peek() ?? {}).then(setApplied, ignore);

  useEffect(() => {
    if (visible && scenario) void refresh();
  }, [scenario, visible]);

  useEffect(() => {
    if (!draft) return setProblems([]);
    let live = true;
    const check = () =>
      engine.readScenario(draft.text).then((read) => live && setProblems(read.problems), ignore);
    const timer = setTimeout(check, CHECK_AFTER_MS);
    return () => {
      live = false;
      clearTimeout(timer);
    };
  }, [draft]);

  const apply = async () => {
    if (!draft) return;
    const outcome = await session.edit("the JSON edit", draft.text);
    if (!outcome.ok) return setProblems(outcome.problems);
    // Reading drops what it warns of, such as a misspelt key, so the warning must outlive the draft.
    if (outcome.problems.length > 0) {
      session.notices.show({ tone: "warning", text: "Applied, with warnings.", problems: outcome.problems });
    }
    await refresh();
    drop(drafts);
  };

  if (applied === undefined) return null;
  return (
    <>
      <Editor
        label="The scenario as JSON"
        text={draft?.text ?? applied}
        language={LANGUAGE}
        readOnly={!session.editable.value}
        problems={problems.filter(({ file }) => !file)}
        caret={caret}
        onChange={(text) => write(FILE, text, applied)}
        onApply={apply}
      />
      <EditorBar
        dirty={draft !== undefined}
        stale={draft !== undefined && draft.base !== applied}
        problems={problems}
        onGoTo={({ file, line, column }) => line && !file && setCaret({ line, column })}
        onApply={apply}
        onDiscard={() => drop(drafts)}
      />
    </>
  );
}
