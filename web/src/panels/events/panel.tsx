import { CornerLeftUp, LocateFixed, Logs } from "lucide-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { EventFilter, EventPage, EventRow } from "../../../../wasm/src/types/views.ts";
import { useQuery, useViewer } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { IconButton } from "../../ui/button.tsx";
import { Empty, Problems } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { useSize } from "../../ui/use-size.ts";
import { PAGE_ROWS, VirtualList } from "../shared/virtual-list.tsx";
import { EventCard } from "./card.tsx";
import css from "./events.css?inline";
import { ExportMenu, Filters } from "./filters.tsx";
import { EventIcon, LineLink, Sentence } from "./parts.tsx";

const TWO_LINES_BELOW = 560;

function Row({ event, index, past }: { event: EventRow; index: number; past: number }) {
  return (
    <div class="event-row" data-ahead={index >= past} data-present={index === past} data-type={event.type}>
      <span class="event-step number">{formatNumber(event.step)}</span>
      <EventIcon type={event.type} />
      <span class="event-sentence">
        <Sentence event={event} />
      </span>
      <LineLink event={event} tabIndex={-1} />
      {event.cause !== null && <CornerLeftUp class="muted" size={13} role="img" aria-label="has a cause" />}
      <span class="event-type">{event.type}</span>
    </div>
  );
}

/** What the log lacks, in a run with more events than it keeps. */
function describeGap({ dropped, droppedThrough, withheld }: EventPage): string | undefined {
  const parts = [
    dropped > 0 && `the first ${count(dropped, "event")}, up to step ${formatNumber(droppedThrough)}`,
    withheld > 0 && `the ${count(withheld, "event")} after the current step`,
  ].filter(Boolean);
  if (parts.length === 0) return undefined;
  return `The log has no room for ${parts.join(", nor for ")}. “aggroscope run --events FILE” writes them all.`;
}

export default function EventsPanel() {
  useStyles(css);
  const { cursor, opened, scenario, revealed } = useViewer();
  const body = useRef<HTMLDivElement>(null);
  const { width } = useSize(body);
  const [filter, setFilter] = useState<EventFilter>({});
  /** While it follows the cursor, the list keeps the present in view. */
  const [following, setFollowing] = useState(true);
  const [offset, setOffset] = useState(0);
  const [chosen, setChosen] = useState<EventRow | null>(null);

  useEffect(() => setFilter({}), [opened.value]);
  useEffect(() => setChosen(null), [opened.value, scenario.value]);
  useEffect(() => setFollowing(true), [filter]);
  useEffect(() => cursor.playing.subscribe((playing) => playing && setFollowing(true)), [cursor]);

  const { value: page, problems } = useQuery(
    async (inspect) => {
      const present = following && (await inspect.events({ ...filter, limit: 1 })).past;
      const from = present === false ? offset : Math.max(0, present - PAGE_ROWS / 2);
      return inspect.events({ ...filter, offset: from, limit: PAGE_ROWS });
    },
    [filter, following || offset],
  );

  const gap = page && describeGap(page);

  const showAt = (step: number) => {
    setFollowing(true);
    void cursor.seek(step);
  };

  const choose = (event: EventRow | null) => {
    setChosen(event);
    if (!event) return;
    void cursor.seek(event.step);
    if (!chosen) revealed.value = { panel: "events", tall: true };
  };

  return (
    <>
      <div class="toolbar event-tools">
        <Filters key={opened.value} filter={filter} onChange={setFilter} />
        <span class="muted number event-count">{page && count(page.total, "event")}</span>
        <IconButton
          icon={LocateFixed}
          label="Follow the cursor"
          aria-pressed={following}
          onClick={() => setFollowing(!following)}
        />
        <ExportMenu filter={filter} gap={gap} />
      </div>
      <Problems problems={problems} />
      {gap && (
        <p class="event-gap">
          {gap}
          {page.dropped > 0 && page.droppedThrough < cursor.step.value && (
            <button type="button" onClick={() => showAt(page.droppedThrough)}>
              Show the earlier ones
            </button>
          )}
          {page.withheld > 0 && (
            <button type="button" onClick={() => showAt(cursor.frame.peek()?.horizon ?? 0)}>
              Show the latest
            </button>
          )}
        </p>
      )}
      <div ref={body} class="event-body">
        <div class="event-log">
          {page?.total === 0 && (
            <Empty icon={Logs} title="No events">
              Nothing that has been played so far matches.
            </Empty>
          )}
          {page && page.total > 0 && (
            <VirtualList
              label="Event log"
              page={page}
              rowHeight={width < TWO_LINES_BELOW ? 42 : 26}
              pinned={following ? Math.min(page.past, page.total - 1) : undefined}
              onOffset={setOffset}
              onWander={() => setFollowing(false)}
              isChosen={({ id }) => id === chosen?.id}
              onChoose={(event) => {
                setFollowing(false);
                choose(event);
              }}
            >
              {(event, index) => <Row event={event} index={index} past={page.past} />}
            </VirtualList>
          )}
        </div>
        {chosen && (
          <EventCard
            event={chosen}
            onChoose={(event) => {
              setFollowing(following || event !== null);
              choose(event);
            }}
          />
        )}
      </div>
    </>
  );
}
