import { useEffect, useState } from "preact/hooks";
import type { Files, Problem } from "../../../../wasm/src/types/scenario.ts";
import { textOf } from "../../files/mod-text.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { useDrafts } from "../shared/drafts.ts";
import { withKey } from "../shared/json.ts";
import { problemOf } from "../shared/warnings.ts";

const MAX_WARNINGS = 200;

/** The mod's files as the editor sees them: the scenario's, under what has been typed since. */
export function useMod() {
  const session = useSession();
  const files: Files = session.scenario.value?.files ?? {};
  const { drafts, write, drop } = useDrafts("lua");
  const [refusal, setRefusal] = useState<Problem[]>([]);
  const warnings = useQuery(
    (inspect) => inspect.events({ types: ["Warning"], offset: 0, limit: MAX_WARNINGS }),
    [],
  );
  useEffect(() => setRefusal([]), [session.scenario.value]);

  const applied = (path: string) => (Object.hasOwn(files, path) ? textOf(files[path]) : undefined);
  const paths = [...new Set([...Object.keys(files), ...Object.keys(drafts)])].sort();
  const ofRun = warnings.value?.rows.map(problemOf).filter(({ file }) => file && paths.includes(file)) ?? [];

  const change = async (label: string, next: (files: Files) => Files) => {
    const outcome = await session.edit(label, (scenario) => ({
      ...scenario,
      files: next(scenario.files ?? {}),
    }));
    setRefusal(outcome.ok ? [] : outcome.problems);
    return outcome.ok;
  };

  return {
    paths,
    problems: [...refusal, ...ofRun],
    dirty: Object.keys(drafts).length > 0,
    stale: Object.entries(drafts).some(([path, { base }]) => base !== (applied(path) ?? "")),
    isDirty: (path: string) => Object.hasOwn(drafts, path),
    read: (path: string) => drafts[path]?.text ?? applied(path) ?? "",
    write: (path: string, text: string) => write(path, text, applied(path)),
    async apply() {
      const texts = Object.entries(drafts).map(([path, { text }]) => [path, text]);
      if (texts.length === 0) return;
      if (!(await change("the Lua edit", (old) => ({ ...old, ...Object.fromEntries(texts) })))) return;
      drop(drafts);
      if (!session.luaEnabled.peek()) await session.restart(true);
    },
    discard() {
      drop(drafts);
      setRefusal([]);
    },
    async remove(path: string) {
      const gone =
        applied(path) === undefined ||
        (await change(`deleting ${path}`, (old) => withKey(old, path, undefined)));
      if (gone) drop({ [path]: drafts[path] });
    },
  };
}
