import { useEffect, useState } from "preact/hooks";
import type { Files, Problem } from "../../../../wasm/src/types/scenario.ts";
import { textOf } from "../../files/mod-text.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import type { Outcome } from "../../session/problems.ts";
import { applyFiles, unappliedFiles } from "../../session/unapplied.ts";
import { problemOf } from "../../worker/warnings.ts";
import { withKey } from "../shared/json.ts";
import { useLint } from "./use-lint.ts";

const MAX_WARNINGS = 200;

/** The mod's files as the editor sees them: the scenario's, under what has been typed since. */
export function useMod() {
  const session = useSession();
  const { document } = session;
  const files: Files = session.scenario.value?.files ?? {};
  const typed = unappliedFiles(document.unapplied.value);
  const [refusal, setRefusal] = useState<Problem[]>([]);
  const warnings = useQuery(
    (inspect) => inspect.events({ types: ["Warning"], offset: 0, limit: MAX_WARNINGS }),
    [],
  );
  useEffect(() => setRefusal([]), [session.opened.value, document.history.undo.value]);

  const applied = (path: string) => (Object.hasOwn(files, path) ? textOf(files[path]) : undefined);
  const paths = [...new Set([...Object.keys(files), ...Object.keys(typed)])].sort();
  const ofRun = warnings.value?.rows.map(problemOf).filter(({ file }) => file && paths.includes(file)) ?? [];
  const isNew = (found: Problem) =>
    !ofRun.some(({ code, file, line }) => code === found.code && file === found.file && line === found.line);
  const ofLint = useLint().filter(isNew);
  const dirty = Object.keys(typed).length > 0;
  const isStale = Object.entries(typed).some(([path, { base }]) => base !== (applied(path) ?? ""));
  const show = ({ ok, problems }: Outcome) => setRefusal(ok ? [] : problems);

  return {
    paths,
    problems: [...refusal, ...ofRun, ...ofLint],
    dirty,
    stale: isStale ? "The file has changed since this edit began. Applying overwrites that." : undefined,
    isDirty: (path: string) => Object.hasOwn(typed, path),
    read: (path: string) => typed[path]?.text ?? applied(path) ?? "",
    write: (path: string, text: string) => document.type(path, text, applied(path)),
    apply: async () => dirty && show(await applyFiles(session)),
    discard: () => document.discard("discarding the Lua edit", Object.keys(typed)),
    async remove(path: string) {
      const label = `deleting ${path}`;
      if (applied(path) === undefined) return document.discard(label, [path]);
      const without = (old: Files | undefined) => withKey(old, path, undefined);
      show(await session.edit(label, (old) => ({ ...old, files: without(old.files) }), { discards: [path] }));
    },
  };
}
