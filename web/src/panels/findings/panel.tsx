import { CircleCheck, CircleDashed, Flag, type LucideIcon, TriangleAlert, X } from "lucide-preact";
import type { Finding } from "../../../../wasm/src/types/analysis.ts";
import type { Inspector } from "../../../../wasm/src/types/api.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Button } from "../../ui/button.tsx";
import { Badge, Empty, EntityChip, type Tone } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import type { Remote } from "../../worker/protocol.ts";
import { FailedExpects } from "./failed-expects.tsx";
import css from "./findings.css?inline";
import { useVerdict } from "./use-verdict.ts";

const MAX_REMARKS = 30;
const NOTHING_WRONG = "Nothing looks wrong so far";

function Card({ code, step, text, cure, entities, count }: Finding) {
  const session = useSession();
  const names = session.cursor.names.value;
  const show = () => {
    void session.cursor.seek(step);
    if (count > 0) session.select(entities[0]);
  };
  return (
    <li class="finding">
      <div class="finding-text">
        <p class="finding-title">
          <strong>{text}</strong>
          <Badge tone="neutral" icon={Flag}>
            {code}
          </Badge>
        </p>
        <p>
          <span class="muted">Cure:</span> {cure}
        </p>
        {count > 1 && (
          <p class="finding-entities">
            {entities.map((name, index) => (
              <EntityChip key={index} entity={{ id: names.lastIndexOf(name), name }} />
            ))}
            {count > entities.length && (
              <span class="muted">and {formatNumber(count - entities.length)} more</span>
            )}
          </p>
        )}
      </div>
      {(count > 0 || step > 0) && <Button onClick={show}>Go to step {formatNumber(step)}</Button>}
    </li>
  );
}

/** A failure, a warning or a note of the verdict. */
function Remark(props: { text: string; label: string; tone: Tone; icon: LucideIcon; step?: number | null }) {
  const { text, label, tone, icon, step } = props;
  const { cursor } = useSession();
  return (
    <li class="finding">
      <p class="finding-text finding-title">
        <strong>{text.split("\n")[0]}</strong>
        <Badge tone={tone} icon={icon}>
          {label}
        </Badge>
      </p>
      {step ? <Button onClick={() => cursor.seek(step)}>Go to step {formatNumber(step)}</Button> : null}
    </li>
  );
}

function ReliesOn({ items }: { items: string[] }) {
  return (
    <li class="finding">
      <div class="finding-text">
        <strong>The game may behave otherwise, because this run relies on:</strong>
        <ul class="finding-list">
          {items.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </div>
    </li>
  );
}

/** Those that got another result than they expect. The verdict tells of the rest. */
async function failedExpects(inspect: Remote<Inspector>) {
  if ((await inspect.status()).failed === 0) return [];
  const { total: limit } = await inspect.results({ limit: 0 });
  return (await inspect.results({ offset: 0, limit })).rows.filter(
    ({ outcome, error, neverRan }) => outcome === "failed" && !error && !neverRan,
  );
}

export default function FindingsPanel() {
  useStyles(css);
  const findings = useQuery((inspect) => inspect.findings(), []).value;
  const failed = useQuery(failedExpects, []).value ?? [];
  const reliesOn = useQuery((inspect) => inspect.reliesOn(), []).value ?? [];
  const verdict = useVerdict();
  if (!findings || !verdict) return null;
  const failures = verdict.failures.filter(
    ({ kind, name }) => kind !== "expect" || !failed.some(({ index }) => `${index}` === name),
  );
  const warnings = verdict.warnings.filter(({ allowed, fails }) => !allowed && !fails);
  const notes = verdict.pending ? ["The checks are being played."] : verdict.notes;
  const unlisted = Math.max(failures.length - MAX_REMARKS, 0) + Math.max(warnings.length - MAX_REMARKS, 0);
  const sound = [findings, verdict.failures, warnings, notes].every((list) => list.length === 0);
  if (sound && reliesOn.length === 0) {
    return (
      <Empty icon={CircleCheck} title={NOTHING_WRONG}>
        As it plays, the run is watched for such faults as flipping targets, endless chases and long idling,
        and for such mistakes as a misspelt id or a setting that cannot act.
      </Empty>
    );
  }
  return (
    <ul class="scroll" aria-label="Findings">
      {sound && <li class="finding">{NOTHING_WRONG}.</li>}
      {failed.length > 0 && <FailedExpects failed={failed} />}
      {failures.slice(0, MAX_REMARKS).map(({ kind, name, step, text }, index) => (
        <Remark
          key={index}
          text={text}
          step={step}
          label={kind === "warning" ? name : kind}
          tone="hostile"
          icon={X}
        />
      ))}
      {warnings.slice(0, MAX_REMARKS).map(({ code, step, text }, index) => (
        <Remark key={index} text={text} step={step} label={code} tone="neutral" icon={TriangleAlert} />
      ))}
      {unlisted > 0 && <li class="finding muted">and {formatNumber(unlisted)} more</li>}
      {notes.map((text) => (
        <Remark key={text} text={text} label="open" tone="plain" icon={CircleDashed} />
      ))}
      {findings.map((finding) => (
        <Card key={`${finding.step} ${finding.text}`} {...finding} />
      ))}
      {reliesOn.length > 0 && <ReliesOn items={reliesOn} />}
    </ul>
  );
}
