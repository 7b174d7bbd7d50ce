import { json } from "@codemirror/lang-json";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { CallInfo, Catalog } from "../../../../wasm/src/types/catalog.ts";
import { useCatalog, useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { type Caret, Editor } from "../shared/editor.tsx";
import { EditorBar } from "../shared/editor-bar.tsx";
import { DebuggerPane } from "./debugger/debugger.tsx";
import { useDebugger } from "./debugger/use-debugger.ts";
import { FileBar } from "./file-bar.tsx";
import { luaLanguage } from "./language.ts";
import css from "./lua.css?inline";
import { OverridesInForce, Welcome } from "./overrides.tsx";
import { chunkFileOf, withStarter } from "./starters.ts";
import { Tests } from "./tests.tsx";
import { useMod } from "./use-mod.ts";

const MAIN = "lua/B2/Main.lua";
const JSON_LANGUAGE = json();

const isLua = (path: string) => /\.lua$/i.test(path);

function ModEditor({ catalog }: { catalog: Catalog }) {
  const session = useSession();
  const mod = useMod();
  const [wanted, setWanted] = useState<{ file?: string; caret?: Caret }>({});
  const language = useMemo(() => {
    const reasons = async () => (await session.worker.inspect.data()).aggroRows.map((row) => String(row.Id));
    return luaLanguage(catalog, reasons);
  }, [catalog]);

  const goTo = ({ file, line, column }: { file?: string; line?: number; column?: number }) =>
    setWanted({ file, caret: { line: line ?? 1, column } });
  useEffect(
    () =>
      session.revealed.subscribe((reveal) => reveal?.panel === "lua" && reveal.place && goTo(reveal.place)),
    [session],
  );

  const path = [wanted.file, MAIN, mod.paths.find(isLua), mod.paths[0]].find(
    (one) => one && mod.paths.includes(one),
  );

  const debugging = useDebugger(path, path !== undefined && mod.isDirty(path));

  const addStarter = (call: CallInfo) => {
    const file = chunkFileOf(call, path);
    const { text, line } = withStarter(mod.read(file), call);
    mod.write(file, text);
    goTo({ file, line });
  };

  const open = (file: string) => {
    if (!mod.paths.includes(file)) mod.write(file, "");
    setWanted({ file });
  };

  if (!path) return <Welcome catalog={catalog} onPick={addStarter} />;
  return (
    <>
      <FileBar
        catalog={catalog}
        paths={mod.paths}
        path={path}
        isDirty={mod.isDirty}
        onOpen={open}
        onDelete={() => mod.remove(path)}
        onStarter={addStarter}
      />
      <Editor
        label={path}
        text={mod.read(path)}
        language={isLua(path) ? language : JSON_LANGUAGE}
        readOnly={!session.editable.value}
        problems={mod.problems.filter(({ file }) => file === path)}
        caret={wanted.file === path ? wanted.caret : undefined}
        marks={debugging.marks}
        onChange={(text) => mod.write(path, text)}
        onApply={mod.apply}
      />
      <EditorBar
        {...mod}
        onGoTo={(problem) => {
          goTo(problem);
          debugging.showError(problem);
        }}
        onApply={mod.apply}
        onDiscard={mod.discard}
      />
      <Tests onGoTo={goTo} />
      <DebuggerPane state={debugging} onGoTo={goTo} />
      <OverridesInForce onGoTo={goTo} />
    </>
  );
}

export default function LuaPanel() {
  useStyles(css);
  const catalog = useCatalog();
  const { opened } = useSession();
  return catalog ? <ModEditor key={opened.value} catalog={catalog} /> : null;
}
