import { ArrowRight, SearchX } from "lucide-preact";
import { useState } from "preact/hooks";
import type { EntityRow } from "../../../../wasm/src/types/views.ts";
import { useQuery, useViewer } from "../../session/hooks.ts";
import { Avatar, Badge, Empty } from "../../ui/display.tsx";
import { count } from "../../ui/format.ts";
import { PAGE_ROWS, VirtualList } from "../shared/virtual-list.tsx";
import { actionText } from "./actions.ts";

const ROW_HEIGHT = 46;

function Row({ entity }: { entity: EntityRow }) {
  const { showsRecording } = useViewer();
  return (
    <div class="entity-row">
      <Avatar entity={entity} size={26} />
      <div class="grow">
        <div class="truncate entity-name">{entity.name}</div>
        <div class="truncate muted">
          {entity.state === "Simulate" ? actionText(entity.action, showsRecording) : "Parked"}
          {entity.level !== "SLOD0" && ` · ${entity.level}`}
        </div>
      </div>
      {entity.topTarget !== null && (
        <div class="entity-target" title="Its top target, and the total">
          <ArrowRight size={13} class="muted" role="img" aria-label="top target" />
          <span class="truncate">{entity.topTarget}</span>
          <Badge tone="accent">{entity.topTotal}</Badge>
        </div>
      )}
    </div>
  );
}

export function EntityList({ text, onChoose }: { text: string; onChoose(name: string): void }) {
  const [offset, setOffset] = useState(0);
  const page = useQuery(
    (inspect) => inspect.entities({ text, offset, limit: PAGE_ROWS }),
    [text, offset],
  ).value;
  if (!page) return null;
  if (page.total === 0) {
    return <Empty icon={SearchX} title={text ? "No name matches" : "Nobody is in the world at this step"} />;
  }
  return (
    <>
      <div class="section-head entity-count">
        <h2>{count(page.total, "entity", "entities")}</h2>
        <span>Pick one to see its aggro</span>
      </div>
      <VirtualList
        key={text}
        label="Entities"
        page={page}
        rowHeight={ROW_HEIGHT}
        onOffset={setOffset}
        onChoose={(entity) => onChoose(entity.name)}
      >
        {(entity) => <Row entity={entity} />}
      </VirtualList>
    </>
  );
}
