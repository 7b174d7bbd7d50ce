import { ArrowLeft, Ghost } from "lucide-preact";
import { useContext, useRef, useState } from "preact/hooks";
import { useQuery, useViewer, VisibleContext } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { SearchInput } from "../../ui/controls.tsx";
import { Empty } from "../../ui/display.tsx";
import css from "./details.css?inline";
import { EntityList } from "./entity-list.tsx";
import { Entries, Holders } from "./entries.tsx";
import { Components, Heading, Schedules, State } from "./facts.tsx";
import { RecordedState } from "./recorded.tsx";
import { Why } from "./why.tsx";

/** Only an entity that the world has made can be explained, and a recording explains none. */
function Absence({ name }: { name: string }) {
  const { worker, showsRecording } = useViewer();
  const { value: why } = useQuery(() => (showsRecording ? null : worker.runner.explain(name, 0)), [name]);
  if (why?.state === "Gone" && why.entity === name) return <p>{why.headline}</p>;
  return <p>At this step it has not been spawned yet, or has been destroyed.</p>;
}

function Selection({ name, onLeave }: { name: string; onLeave(): void }) {
  const { cursor, showsRecording } = useViewer();
  const details = useContext(VisibleContext) ? cursor.details.value : cursor.details.peek();
  if (!details) {
    return (
      <div class="details-absent">
        <Empty icon={Ghost} title={`${name} is not in the world`}>
          <Absence name={name} />
          <Button icon={ArrowLeft} onClick={onLeave}>
            All entities
          </Button>
        </Empty>
      </div>
    );
  }
  return (
    <div key={details.id} class="scroll">
      <Heading details={details}>
        <IconButton icon={ArrowLeft} label="All entities" shortcut="Esc" onClick={onLeave} />
      </Heading>
      {!showsRecording && <Why name={details.name} />}
      <Entries details={details} />
      <Holders details={details} />
      {showsRecording ? <RecordedState details={details} /> : <State details={details} />}
      <Schedules details={details} />
      <Components details={details} />
    </div>
  );
}

export default function DetailsPanel() {
  useStyles(css);
  const session = useViewer();
  const selected = session.selected.value;
  const body = useRef<HTMLDivElement>(null);
  const [search, setSearch] = useState("");

  const show = (name: string | null) => {
    session.select(name);
    // What was clicked is about to go, and would take the focus with it.
    body.current?.focus({ preventScroll: true });
  };

  return (
    <div ref={body} class="details-body" tabIndex={-1}>
      {selected === null ? (
        <>
          <div class="toolbar">
            <SearchInput label="Find an entity" value={search} onChange={setSearch} />
          </div>
          <EntityList text={search.trim()} onChoose={show} />
        </>
      ) : (
        <Selection name={selected} onLeave={() => show(null)} />
      )}
    </div>
  );
}
