import { X } from "lucide-preact";
import type { Inspector } from "../../../../wasm/src/types/api.ts";
import type { EventRow } from "../../../../wasm/src/types/views.ts";
import { useQuery } from "../../session/hooks.ts";
import { IconButton } from "../../ui/button.tsx";
import { EntityChip } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";
import type { Remote } from "../../worker/protocol.ts";
import { LineLink, Sentence } from "./parts.tsx";

async function causesOf(inspect: Remote<Inspector>, event: EventRow): Promise<EventRow[]> {
  const [, ...causes] = await inspect.causes(event.id);
  const rows = await Promise.all(causes.map((cause) => inspect.event(cause.event)));
  return rows.filter((row) => row !== null);
}

/** One event in full, and the chain that led to it. */
export function EventCard({ event, onChoose }: { event: EventRow; onChoose(event: EventRow | null): void }) {
  const causes = useQuery((inspect) => causesOf(inspect, event), [event]).value ?? [];
  return (
    <div class="event-card">
      <div class="section-head">
        <h2>
          {event.type} · step {formatNumber(event.step)}
        </h2>
        <IconButton icon={X} label="Close the event" onClick={() => onChoose(null)} />
      </div>
      <p>
        <Sentence event={event} />
      </p>
      <div class="event-card-links">
        {event.source && <EntityChip entity={event.source} />}
        {event.target && <EntityChip entity={event.target} />}
        <LineLink event={event} />
      </div>
      {causes.length > 0 && (
        <ol class="event-causes" aria-label="Causes">
          {causes.map((cause, index) => (
            <li key={index}>
              <button type="button" onClick={() => onChoose(cause)}>
                <span class="muted number">because, at step {formatNumber(cause.step)}</span>
                <span>
                  <Sentence event={cause} />
                </span>
              </button>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
