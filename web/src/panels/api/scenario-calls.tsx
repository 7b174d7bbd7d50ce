import { CircleAlert, CircleCheck, CircleDashed, CircleX, Diamond, ListChecks, Trash2 } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { CallResult } from "../../../../wasm/src/types/views.ts";
import { useQuery, useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Empty, Problems } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import { callText } from "../shared/json.ts";
import { PAGE_ROWS, VirtualList } from "../shared/virtual-list.tsx";
import { JsonText } from "./json-text.tsx";

const OUTCOMES = {
  pending: { icon: CircleDashed, tone: "plain", text: "not played yet" },
  done: { icon: Diamond, tone: "plain", text: "done" },
  passed: { icon: CircleCheck, tone: "friendly", text: "passed" },
  failed: { icon: CircleX, tone: "hostile", text: "failed" },
  error: { icon: CircleAlert, tone: "hostile", text: "refused" },
};

/** A trigger has a step only once it has run. */
const isWaiting = (row: CallResult) =>
  row.when !== undefined && (row.outcome === "pending" || !!row.neverRan);

function Row({ row }: { row: CallResult }) {
  const { icon: Icon, tone, text } = OUTCOMES[row.outcome];
  return (
    <div class="call-row">
      <Icon size={14} data-tone={tone} role="img" aria-label={text} />
      <code class="truncate grow">{callText(row.call, row.args)}</code>
      <span class="muted number">{isWaiting(row) ? "trigger" : formatNumber(row.step)}</span>
    </div>
  );
}

function Card({ index }: { index: number }) {
  const session = useSession();
  const row = useQuery((inspect) => inspect.results({ offset: index, limit: 1 }), [index]).value?.rows[0];
  if (!row) return null;
  const note = session.scenario.value?.calls?.[row.index]?.note;
  const remove = async () => {
    const outcome = await session.edit(`removing ${row.call}`, (scenario) => ({
      ...scenario,
      calls: scenario.calls?.toSpliced(row.index, 1),
    }));
    session.report("Could not remove the call.", outcome);
  };
  return (
    <div class="call-card">
      <code>{callText(row.call, row.args)}</code>
      {note && <p>{note}</p>}
      {row.error && <Problems problems={[{ severity: "error", message: row.error }]} />}
      {row.when !== undefined && <JsonText label="When" value={row.when} />}
      {row.expect !== undefined && <JsonText label="Expected" value={row.expect} />}
      {row.dropped && <p class="muted">The result was too long to keep. Make the call again to see it.</p>}
      {row.outcome !== "pending" && !row.neverRan && !row.error && !row.dropped && (
        <JsonText label="Result" value={row.result} />
      )}
      <div class="row">
        <span class="grow muted">
          {isWaiting(row)
            ? "Its event has not come"
            : `At step ${formatNumber(row.step)}: ${OUTCOMES[row.outcome].text}`}
        </span>
        {session.editable.value && (
          <Button icon={Trash2} onClick={remove}>
            Remove
          </Button>
        )}
      </div>
    </div>
  );
}

/** The scenario's calls, and how each went. */
export function ScenarioCalls() {
  const { cursor, scenario } = useSession();
  const [offset, setOffset] = useState(0);
  const [chosen, setChosen] = useState<number | null>(null);
  const page = useQuery((inspect) => inspect.results({ offset, limit: PAGE_ROWS }), [offset]).value;
  useEffect(() => setChosen(null), [scenario.value?.calls]);
  if (!page) return null;
  if (page.total === 0) return <Empty icon={ListChecks} title="The scenario has no calls yet" />;
  return (
    <>
      <VirtualList
        label="Calls of the scenario"
        page={page}
        rowHeight={30}
        onOffset={setOffset}
        isChosen={({ index }) => index === chosen}
        onChoose={(row) => {
          setChosen(row.index);
          if (!isWaiting(row)) void cursor.seek(row.step);
        }}
      >
        {(row) => <Row row={row} />}
      </VirtualList>
      {chosen !== null && <Card index={chosen} />}
    </>
  );
}
