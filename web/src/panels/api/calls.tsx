import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import { useSession } from "../../session/hooks.ts";
import { Section } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { callText } from "../shared/json.ts";
import { CallForm } from "./call-form.tsx";
import { JsonText } from "./json-text.tsx";
import { KeepButton } from "./keep-button.tsx";
import type { MadeCall } from "./made-call.ts";

const REMEMBERED = 20;

function Result({ made, catalog }: { made: MadeCall; catalog: Catalog }) {
  const card = useRef<HTMLLIElement>(null);
  const hasResult = catalog.calls.some(({ name, result }) => name === made.call && result.kind !== "void");
  useLayoutEffect(() => card.current?.scrollIntoView({ block: "nearest" }), []);

  return (
    <li ref={card} class="call-result">
      <code>{callText(made.call, made.args)}</code>
      {hasResult && <JsonText label="Result" value={made.result} />}
      <div class="row">
        <span class="grow muted number">
          {hasResult ? "At" : "Done at"} step {formatNumber(made.step)}
        </span>
        {hasResult && <KeepButton made={made} catalog={catalog} />}
      </div>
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
