import { useMemo } from "preact/hooks";
import type { Measured } from "../../../../wasm/src/types/studies.ts";
import { useSeenScenario, useSession } from "../../session/hooks.ts";
import { type JobWork, useJob } from "../../session/use-job.ts";
import { Problems } from "../../ui/display.tsx";
import { CHECK_LOOKS, formatStatistic, Verdict } from "./sweep-results.tsx";

/** The measures and checks of the run on show. */
export function ThisRun() {
  const scenario = useSeenScenario();
  const lua = useSession().luaEnabled.value;
  const work = useMemo<JobWork<Measured> | null>(
    () => scenario && ((_, engine) => engine.measure(scenario, { lua })),
    [scenario, lua],
  );
  const { result, problems } = useJob(work);
  return (
    <section class="study-this-run" aria-label="This run">
      <h2>This run, with seed {scenario?.seed ?? 1}</h2>
      <Problems problems={result?.error ? [{ severity: "error", message: result.error }] : problems} />
      <dl>
        {Object.entries(result?.measures ?? {}).map(([name, value]) => (
          <div key={name}>
            <dt class="muted">{name}</dt>
            <dd class="number">{value === null ? "null" : formatStatistic(value)}</dd>
          </div>
        ))}
      </dl>
      <ul class="study-verdicts">
        {result?.checks.map(({ name, always, held, broken, text }) => (
          <Verdict
            key={name}
            {...CHECK_LOOKS[held ? "held" : always || broken ? "failed" : "open"]}
            title={name}
            text={text}
          />
        ))}
      </ul>
    </section>
  );
}
