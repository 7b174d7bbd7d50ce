import { CornerDownLeft, SquareTerminal } from "lucide-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Json, Problem } from "../../../../wasm/src/types/scenario.ts";
import { useSession } from "../../session/hooks.ts";
import type { Session } from "../../session/session.ts";
import { IconButton } from "../../ui/button.tsx";
import { Empty, Problems } from "../../ui/display.tsx";
import { problemOf } from "../shared/warnings.ts";
import { JsonText } from "./json-text.tsx";

const REMEMBERED = 100;
const MAX_OUTPUT = 100;
const MAX_ROWS = 8;
const EXAMPLES = ["FB2AggroManager:GetSetting().MaxAggro", 'sandbox.Spawn({ name = "Guest" })'];

const STRING = /"(\\.|[^"\\])*"|'(\\.|[^'\\])*'/g;
const INNERMOST_BRACKETS = /\([^()]*\)|\{[^{}]*\}/g;
const STATEMENT =
  /^\s*(return|local|if|for|while|repeat|do|function|goto)\b|^\s*--|[^=~<>]=(?!=)|;|@\s*(?!(and|or)\b)\w/;

interface Exchange {
  code: string;
  printed: string[];
  problems: Problem[];
  result: Json;
}

/** `RunLua` takes a chunk. A lone expression is made one that gives its value, as Lua's own prompt does. */
function asChunk(code: string): string {
  let outline = code.replace(STRING, "@");
  for (let before = ""; before !== outline; )
    [before, outline] = [outline, outline.replace(INNERMOST_BRACKETS, "@")];
  return STATEMENT.test(outline) ? code : `return ${code}`;
}

async function run(session: Session, code: string): Promise<Exchange> {
  const { cursor, worker } = session;
  await cursor.seek(cursor.step.peek());
  const firstEvent = cursor.frame.peek()?.events ?? 0;
  const { ok, result, problems } = await session.call("RunLua", [asChunk(code)]);
  const said = ok
    ? await worker.inspect.events({ types: ["Log", "Warning"], limit: MAX_OUTPUT }).catch(() => null)
    : null;
  const events = said?.rows.filter(({ id, step }) => id >= firstEvent && step === cursor.step.peek()) ?? [];
  return {
    code,
    result,
    printed: events.filter(({ type }) => type === "Log").map(({ fields }) => String(fields.text)),
    problems: [...problems, ...events.filter(({ type }) => type === "Warning").map(problemOf)],
  };
}

function Transcript({ exchange: { code, printed, problems, result } }: { exchange: Exchange }) {
  const silent = printed.length === 0 && problems.length === 0;
  return (
    <li>
      <code class="console-code">{code}</code>
      {printed.length > 0 && <pre>{printed.join("\n")}</pre>}
      <Problems problems={problems} />
      {result !== null ? <JsonText label="Result" value={result} /> : silent && <pre class="muted">nil</pre>}
    </li>
  );
}

export function LuaConsole() {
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
    const exchange = await run(session, code);
    setExchanges((old) => [...old, exchange].slice(-REMEMBERED));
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
          <p>Each entry joins the scenario as a RunLua call, and can be undone.</p>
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
            <Transcript key={exchange} exchange={exchange} />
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
