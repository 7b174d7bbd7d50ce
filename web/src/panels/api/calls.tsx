import { Check, Pin } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import type { Problem } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Problems, Section } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { callText } from "../shared/json.ts";
import { CallForm } from "./call-form.tsx";
import { JsonText } from "./json-text.tsx";
import { isKept, keepAsExpect, type MadeCall } from "./made-call.ts";

const REMEMBERED = 20;

function Result({ made, catalog }: { made: MadeCall; catalog: Catalog }) {
  const session = useSession();
  const scenario = session.scenario.value;
  const card = useRef<HTMLLIElement>(null);
  const [problems, setProblems] = useState<Problem[]>([]);
  const hasResult = catalog.calls.some(({ name, result }) => name === made.call && result.kind !== "void");
  const kept = scenario !== null && isKept(scenario, made);
  const keep = async () => {
    const outcome = kept ? null : await keepAsExpect(session, catalog, made);
    setProblems(outcome?.ok === false ? outcome.problems : []);
  };
  useLayoutEffect(() => card.current?.scrollIntoView({ block: "nearest" }), []);

  return (
    <li ref={card} class="call-result">
      <code>{callText(made.call, made.args)}</code>
      {hasResult && <JsonText label="Result" value={made.result} />}
      <div class="row">
        <span class="grow muted number">
          {hasResult ? "At" : "Done at"} step {formatNumber(made.step)}
        </span>
        {hasResult && session.editable.value && (
          <Button icon={kept ? Check : Pin} aria-pressed={kept} onClick={keep}>
            {kept ? "Kept as expect" : "Keep as expect"}
          </Button>
        )}
      </div>
      <Problems problems={problems} />
    </li>
  );
}

/** The form for any call, and the results of the latest ones. */
export function Calls({ catalog }: { catalog: Catalog }) {
  const { opened } = useSession();
  const [history, setHistory] = useState<MadeCall[]>([]);
  useEffect(() => setHistory([]), [opened.value]);
  return (
    <div class="scroll">
      <CallForm
        catalog={catalog}
        onMade={(made) => setHistory((old) => [made, ...old].slice(0, REMEMBERED))}
      />
      {history.length > 0 && (
        <Section title="Results">
          <ol class="stack" aria-label="Results">
            {history.map((made) => (
              <Result key={made} made={made} catalog={catalog} />
            ))}
          </ol>
        </Section>
      )}
    </div>
  );
}
