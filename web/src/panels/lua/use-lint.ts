import { useEffect, useState } from "preact/hooks";
import type { Problem } from "../../../../wasm/src/types/scenario.ts";
import type { LintProblem } from "../../../../wasm/src/types/views.ts";
import { useSession } from "../../session/hooks.ts";
import { gameDefinitions } from "../../worker/client.ts";

function problemOf({ code, text, file, line }: LintProblem): Problem {
  const message = text.startsWith(file) ? text.slice(text.indexOf(": ", file.length) + 2) : text;
  const severity = code === "no-such-name" || code === "lua-error" ? "error" : "warning";
  return { severity, code, message, file, line: line || undefined };
}

/** What `aggroscope lint` finds in the scenario's mods, on lines that never run too. */
export function useLint(): Problem[] {
  const { scenario, worker, luaEnabled } = useSession();
  const [problems, setProblems] = useState<Problem[]>([]);
  const { files, tables, allowWarnings } = scenario.value ?? {};
  useEffect(() => {
    let live = true;
    setProblems([]);
    // It loads the mods, which must not happen once their Lua has been switched off.
    if (files && luaEnabled.value) {
      worker.engine.lint({ files, tables, allowWarnings }).then(
        (found) => live && setProblems(found.problems.filter(({ file }) => file !== "").map(problemOf)),
        // The run reports the same trouble.
        () => {},
      );
    }
    return () => {
      live = false;
    };
  }, [files, tables, allowWarnings, luaEnabled.value, gameDefinitions.value]);
  return problems;
}
