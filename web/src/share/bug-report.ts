import { version } from "../../../package.json";
import type { Explanation } from "../../../wasm/src/types/analysis.ts";
import type { Session } from "../session/session.ts";
import { WorkerClient } from "../worker/client.ts";

/** How long the whole run may take, and how long Why? may look ahead. */
const PATIENCE_MS = { run: 4000, why: 400 };
const MAX_LINES = 12;

/** Text that Markdown leaves as it is, whatever it holds. */
export function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}text\n${text}\n${fence}`;
}

const firstOf = (lines: string[]) =>
  lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `and ${lines.length - MAX_LINES} more`] : lines;

const atStep = (step: number | null, text: string) => (step === null ? text : `step ${step}: ${text}`);

function whyText({ headline, reasons, causes, step }: Explanation): string {
  const past = causes.map((cause) => `  ${atStep(cause.step, cause.text)}`);
  const heading = past.length > 0 ? ["How it came about, the latest first:"] : [];
  return [atStep(step, headline), ...reasons.map((text) => `  ${text}`), ...heading, ...firstOf(past)].join(
    "\n",
  );
}

/** The verdict is that of the whole run, as `aggroscope run` gives it, and so comes from a worker of its own. */
async function whatFailed(session: Session): Promise<string[]> {
  const worker = new WorkerClient();
  const late = new Promise<null>((resolve) => setTimeout(resolve, PATIENCE_MS.run, null));
  try {
    const lua = session.luaEnabled.peek();
    const measured = await Promise.race([worker.engine.measure(session.snapshot(), { lua }), late]);
    if (!measured) return [`Not known: the run had not ended after ${PATIENCE_MS.run / 1000} seconds.`];
    const { failures, warnings } = measured.verdict;
    return [
      ...(lua ? [] : ["Lua was switched off."]),
      ...(failures.length > 0
        ? firstOf(failures.map(({ step, text }) => atStep(step, text)))
        : ["Nothing: the run passes."]),
      ...firstOf(
        warnings
          .filter(({ fails }) => !fails)
          .map(({ step, code, text }) => atStep(step, `warning ${code}: ${text}`)),
      ),
    ];
  } finally {
    worker.dispose();
  }
}

/** Why? for the selection, or else for the first entity of a finding, or else for the first entity. */
async function whatIsOnShow(session: Session): Promise<{ findings: string[]; why?: string }> {
  const { worker, cursor } = session;
  if (worker.trouble.peek()) return { findings: ["The simulation had stopped answering."] };
  const findings = await worker.inspect.findings();
  const name =
    cursor.details.peek()?.name ??
    findings[0]?.entities[0] ??
    cursor.names.peek()[cursor.frame.peek()?.entities.id[0] ?? -1];
  const why = name
    ? await worker.runner.explain(name, PATIENCE_MS.why).then(whyText, () => undefined)
    : undefined;
  return {
    findings: firstOf(findings.map(({ step, code, text }) => atStep(step, `finding ${code}: ${text}`))),
    why,
  };
}

/** `address` is null for a page that nobody else can reach. Its address could also give away a user's folders. */
export async function makeBugReport(
  session: Session,
  fragment: string,
  address: string | null,
): Promise<string> {
  const { step } = session.view();
  const [failed, { findings, why }] = await Promise.all([whatFailed(session), whatIsOnShow(session)]);
  const link = address
    ? `[Open it at step ${step}](<${address}#${fragment}>)`
    : `Paste this into **File → Open a link** in any Aggroscope, or give it to \`aggroscope run\`:\n\n${fenced(`#${fragment}`)}`;
  return `${[
    link,
    `Aggroscope ${version}, an unofficial simulation.`,
    "**What failed**",
    fenced([`Scenario: ${session.scenario.peek()?.title || "Untitled"}`, ...failed, ...findings].join("\n")),
    ...(why ? ["**Why?**", fenced(why)] : []),
  ].join("\n\n")}\n`;
}
