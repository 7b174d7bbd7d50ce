import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Account, Explanation } from "../../../../wasm/src/types/analysis.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { count, formatChange, formatNumber } from "../../ui/format.ts";
import { RuleText } from "./rule-text.tsx";
import css from "./why.css?inline";

const FIRST_CAUSES = 3;
/** Looking ahead plays the world on. While time runs it gets little, and in a crowd none. */
const LOOK_AHEAD_MS = { paused: 400, playing: 15 };
const CROWD = 1000;

/** Whether it is open outlasts the selection, so that a chain can be followed from one entity to the next. */
const unfolded = new Set(["What comes next", "How it came about"]);

function Fold({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren }) {
  return (
    <details
      class="why-fold"
      open={unfolded.has(title)}
      onToggle={({ currentTarget }) => (currentTarget.open ? unfolded.add(title) : unfolded.delete(title))}
    >
      <summary>
        <ChevronRight size={13} aria-hidden="true" />
        {title}
        <span class="muted">{hint}</span>
      </summary>
      {children}
    </details>
  );
}

interface MomentProps {
  step: number;
  /** Whom to select on going there. */
  entity?: string | null;
  origin?: string | null;
  text: string;
}

function Moment({ step, entity, origin, text }: MomentProps) {
  const session = useSession();
  const go = () => {
    void session.cursor.seek(step);
    if (entity) session.select(entity);
  };
  return (
    <li>
      <button type="button" title={`Go to step ${formatNumber(step)}`} onClick={go}>
        <span class="why-step number">{formatNumber(step)}</span>
        <span>
          {text} {origin && <span class="muted">From {origin}.</span>}
        </span>
      </button>
    </li>
  );
}

function Future({ predictions, outlook }: Explanation) {
  if (predictions.length === 0 && !outlook) return null;
  return (
    <Fold title="What comes next" hint="unless you edit the scenario">
      {predictions.length > 0 && (
        <ol class="why-moments" data-tense="future" aria-label="Predictions">
          {predictions.map(({ step, text }, index) => (
            <Moment key={index} step={step} text={text} />
          ))}
        </ol>
      )}
      {outlook && <p class="why-aside muted">{outlook}</p>}
    </Fold>
  );
}

function Past({ causes }: Explanation) {
  const [whole, setWhole] = useState(false);
  if (causes.length === 0) return null;
  const shown = whole ? causes : causes.slice(0, FIRST_CAUSES);
  return (
    <Fold title="How it came about" hint="by step, the latest first">
      <ol class="why-moments" aria-label="Causes">
        {shown.map((cause) => (
          <Moment key={cause.event} {...cause} />
        ))}
      </ol>
      {causes.length > FIRST_CAUSES && (
        <button
          type="button"
          class="why-aside why-more"
          aria-expanded={whole}
          onClick={() => setWhole(!whole)}
        >
          {whole ? "Fewer" : count(causes.length - FIRST_CAUSES, "earlier cause")}
        </button>
      )}
    </Fold>
  );
}

function Ledger({ target, total, items }: Account) {
  return (
    <table class="why-ledger">
      <tbody>
        {items.map(({ amount, text }, index) => (
          <tr key={index}>
            <td class="number">{formatChange(amount)}</td>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
      <tfoot>
        <tr>
          <td class="number">{formatNumber(total)}</td>
          <td>on {target}</td>
        </tr>
      </tfoot>
    </table>
  );
}

export function Why({ name }: { name: string }) {
  useStyles(css);
  const { cursor, worker } = useSession();
  const playing = cursor.playing.value;
  const { value: why } = useQuery(() => {
    if (!playing && cursor.seeking.peek() === null) return worker.runner.explain(name, LOOK_AHEAD_MS.paused);
    const crowded = (cursor.frame.peek()?.entities.count ?? 0) > CROWD;
    return worker.runner.explain(name, crowded ? 0 : LOOK_AHEAD_MS.playing);
  }, [name, playing]);
  if (!why) return null;
  return (
    <section class="section why" aria-label="Why?">
      <div class="section-head">
        <h2>Why?</h2>
      </div>
      <p class="why-headline">
        <RuleText text={why.headline} />
      </p>
      {why.reasons.length > 0 && (
        <ul class="why-reasons">
          {why.reasons.map((text, index) => (
            <li key={index}>
              <RuleText text={text} />
            </li>
          ))}
        </ul>
      )}
      <Future {...why} />
      <Past {...why} />
      {why.accounts.length > 0 && (
        <Fold title="What made the totals">
          {why.accounts.map((account) => (
            <Ledger key={account.target} {...account} />
          ))}
        </Fold>
      )}
    </section>
  );
}
