import { FileCode } from "lucide-preact";
import type { EventRow } from "../../../../wasm/src/types/views.ts";
import { useViewer } from "../../session/hooks.ts";
import { usePalette } from "../../theme/palette.ts";
import { lookOf } from "./kinds.ts";

const literally = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

export function EventIcon({ type }: { type: string }) {
  const { icon: Icon, tone } = lookOf(type);
  return <Icon class="event-icon" size={14} data-tone={tone} aria-hidden="true" />;
}

/** The sentence, with the names in it wearing their entities' colours. */
export function Sentence({ event: { sentence, source, target } }: { event: EventRow }) {
  const palette = usePalette();
  const coloring = useViewer().cursor.coloring.value;
  const entities = [source, target].filter((entity) => entity !== null);
  if (entities.length === 0) return sentence;
  const names = entities.map(({ name }) => literally(name)).sort((a, b) => b.length - a.length);
  return sentence.split(new RegExp(`(?<!\\w)(${names.join("|")})(?!\\w)`)).map((part, index) => {
    const entity = entities.find(({ name }) => name === part);
    if (!entity) return part;
    return (
      <b key={index} class="event-name" style={{ "--own": coloring.color(palette, entity.id) }}>
        {part}
      </b>
    );
  });
}

/** Leads to the line that a warning is about, if that is in one of the mod's files. */
export function LineLink({ event: { place }, tabIndex }: { event: EventRow; tabIndex?: number }) {
  const session = useViewer();
  if (!place || !Object.hasOwn(session.scenario.peek()?.files ?? {}, place.file)) return null;
  return (
    <button
      type="button"
      class="event-link"
      tabIndex={tabIndex}
      title={`Open ${place.file}`}
      onClick={(event) => {
        event.stopPropagation();
        session.reveal("lua", place);
      }}
    >
      <FileCode size={13} aria-hidden="true" />
      <span class="truncate">
        {place.file.split("/").at(-1)}:{place.line}
      </span>
    </button>
  );
}
