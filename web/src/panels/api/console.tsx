import { CornerDownLeft, SquareTerminal } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import { useSession } from "../../session/hooks.ts";
import type { CallOutcome, Session } from "../../session/session.ts";
import { IconButton } from "../../ui/button.tsx";
import { Empty } from "../../ui/display.tsx";
import { count } from "../../ui/format.ts";
import { CallProblems } from "../shared/call-problems.tsx";
import { JsonText } from "./json-text.tsx";
import { KeepButton } from "./keep-button.tsx";
import { type MadeCall, makeCall } from "./made-call.ts";

const REMEMBERED = 100;
const MAX_ROWS = 8;
const EXAMPLES = ["FB2AggroManager:GetSetting().MaxAggro", 'sandbox.Spawn({ name = "Guest" })'];

interface Exchange {
  code: string;
  outcome: CallOutcome;
  made: MadeCall | null;
}

/** `RunLua` takes a chunk. A lone expression is made one that gives its value, as Lua's own prompt does. */
async function run(session: Session, catalog: Catalog, code: string, keep: boolean): Promise<Exchange> {
  session.cursor.pause();
  // A lost worker is reported by the call.
  const isExpression = await session.worker.runner.isExpression(code).catch(() => false);
  return {
    code,
    ...(await makeCall(session, catalog, "RunLua", [isExpression ? `return ${code}` : code], keep)),
  };
}

interface TranscriptProps {
  exchange: Exchange;
  catalog: Catalog;
  onKeep?(): void;
}

function Transcript({ exchange: { code, outcome, made }, catalog, onKeep }: TranscriptProps) {
  const { printed, unprinted, problems, result } = outcome;
  const silent = printed.length === 0 && problems.length === 0;
  return (
    <li>
      <code class="console-code">{code}</code>
      {unprinted > 0 && <p class="muted">{count(unprinted, "earlier line")} not shown here: see Events.</p>}
      {printed.length > 0 && <pre>{printed.join("\n")}</pre>}
      <CallProblems outcome={outcome} onKeep={onKeep} />
      {result !== null ? <JsonText label="Result" value={result} /> : silent && <pre class="muted">nil</pre>}
      {made && result !== null && <KeepButton made={made} catalog={catalog} />}
    </li>
  );
}

export function LuaConsole({ catalog }: { catalog: Catalog }) {
  const session = useSession();
  const log = useRef<HTMLOListElement>(null);
  const [exchanges, setExchanges] = useState<Exchange[]>([]);
  const [code, setCode] = useState("");
  const disabled = !session.editable.value || !session.luaEnabled.value;

  useLayoutEffect(() => log.current?.scrollTo(0, log.current.scrollHeight), [exchanges]);

  const submit = async (event: Event) => {
    event.preventDefault();
    if (code.trim() === "") return;
    setCode("");
    const exchange = await run(session, catalog, code, false);
    setExchanges((old) => [...old, exchange].slice(-REMEMBERED));
  };

  const keep = async (failed: Exchange) => {
    const kept = await run(session, catalog, failed.code, true);
    setExchanges((old) => old.map((exchange) => (exchange === failed ? kept : exchange)));
  };

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) return submit(event);
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const history = [...new Set(exchanges.map((exchange) => exchange.code).reverse())].reverse().concat("");
    // The arrows leave alone what has been typed and not yet run.
    if (!by || !history.includes(code)) return;
    event.preventDefault();
    setCode(history[history.indexOf(code) + by] ?? code);
  };

  return (
    <>
      {exchanges.length === 0 ? (
        <Empty
          icon={SquareTerminal}
          title={disabled ? "Lua cannot be run here" : "Run Lua at the current step"}
        >
          <p>Each entry that works joins the scenario as a RunLua call, and can be undone.</p>
          {EXAMPLES.map((example) => (
            <button
              key={example}
              type="button"
              class="console-example mono"
              disabled={disabled}
              onClick={() => setCode(example)}
            >
              {example}
            </button>
          ))}
        </Empty>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
        <ol ref={log} class="scroll console-log" aria-label="Console output" aria-live="polite" tabIndex={0}>
          {exchanges.map((exchange) => (
            <Transcript
              key={exchange}
              exchange={exchange}
              catalog={catalog}
              onKeep={exchange === exchanges.at(-1) ? () => keep(exchange) : undefined}
            />
          ))}
        </ol>
      )}
      <form class="console-prompt" onSubmit={submit}>
        <textarea
          class="grow mono"
          aria-label="Lua code"
          placeholder="Lua. Shift+Enter for a new line"
          rows={Math.min(code.split("\n").length, MAX_ROWS)}
          autocapitalize="off"
          spellcheck={false}
          disabled={disabled}
          value={code}
          onInput={(event) => setCode(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <IconButton type="submit" icon={CornerDownLeft} label="Run" shortcut="Enter" disabled={disabled} />
      </form>
    </>
  );
}
