import { useMemo, useRef } from "preact/hooks";
import type { TestResult } from "../../../../wasm/src/types/studies.ts";
import { useSeenScenario, useSession } from "../../session/hooks.ts";
import { refusal } from "../../session/problems.ts";
import { type JobWork, useJob } from "../../session/use-job.ts";
import { Badge, type Tone } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";

const TONES: Record<string, Tone> = { failed: "hostile", pending: "neutral", passed: "friendly" };
const STATUSES = Object.keys(TONES);

function summaryOf(results: TestResult[]): string {
  const parts = STATUSES.flatMap((status) => {
    const many = results.filter((result) => result.status === status).length;
    return many > 0 ? [`${formatNumber(many)} ${status}`] : [];
  });
  return `${count(results.length, "test")}: ${parts.join(", ")}`;
}

/** The tests of the specs among the files, run again whenever a file changes. The failing ones come first. */
export function Tests({ onGoTo }: { onGoTo(place: { file: string; line: number }): void }) {
  const session = useSession();
  const scenario = useSeenScenario();
  const files = scenario?.files ?? {};
  const hasSpecs = session.luaEnabled.value && Object.keys(files).some((path) => /_spec\.lua$/i.test(path));
  const contents = useMemo(() => (hasSpecs ? JSON.stringify(files) : null), [scenario, hasSpecs]);
  const work = useMemo<JobWork<TestResult[]> | null>(
    () => (contents === null ? null : (_, engine) => engine.runTests({ files })),
    [contents],
  );
  const { result, running, problems } = useJob(work);
  // The last results stay while the next are on their way, so that the editor does not jump at each save.
  const last = useRef<TestResult[]>([]);
  if (!running) last.current = result ?? [];
  if (!hasSpecs) return null;

  const open = async ({ file, name, step, line }: TestResult) => {
    const show = async () => {
      const test = await session.worker.engine.testScenario({ files }, { file, name });
      return session.edit(`opening the test "${name}"`, () => test);
    };
    if (name !== "" && session.report("The test could not be opened.", await show().catch(refusal)).ok)
      session.cursor.seek(step);
    onGoTo({ file, line: line || 1 });
  };

  const results = last.current.toSorted((a, b) => STATUSES.indexOf(a.status) - STATUSES.indexOf(b.status));
  return (
    <details class="in-force lua-tests" open aria-busy={running}>
      <summary>{running ? "Running the tests…" : (problems[0]?.message ?? summaryOf(results))}</summary>
      <ul aria-label="Tests">
        {results.map((test) => (
          <li key={`${test.file} ${test.name}`}>
            <button
              type="button"
              title={test.file}
              aria-current={scenario?.test?.file === test.file && scenario.test.name === test.name}
              disabled={!session.editable.value}
              onClick={() => open(test)}
            >
              <Badge tone={TONES[test.status]}>{test.status}</Badge>
              <span class="truncate grow">{test.name || test.file}</span>
              {test.warnings > 0 && (
                <Badge tone="neutral" title="A run with --strict fails on these">
                  {count(test.warnings, "warning")}
                </Badge>
              )}
              {test.status === "failed" && <span class="muted number">step {formatNumber(test.step)}</span>}
            </button>
            {test.text && (
              <p class="mono truncate" title={test.text}>
                {test.text}
              </p>
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}
