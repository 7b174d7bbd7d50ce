import { FilePlus2, Trash2 } from "lucide-preact";
import { useEffect, useErrorBoundary, useRef, useState } from "preact/hooks";
import type { Scenario } from "../../../wasm/src/types/scenario.ts";
import { NEW_SCENARIO_STEPS } from "../session/document.ts";
import { EXAMPLES, readExample } from "../sources/examples.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Badge } from "../ui/display.tsx";
import { count } from "../ui/format.ts";
import { Dialog } from "../ui/overlays.tsx";
import type { Draft } from "./drafts.ts";
import type { Router } from "./router.ts";
import { Thumbnail } from "./thumbnail.tsx";

const BLANK: Scenario = {
  title: "Untitled",
  steps: NEW_SCENARIO_STEPS,
  entities: [
    { name: "Mina", position: [-400, 0] },
    { name: "Jun", position: [400, 0], facing: 180 },
  ],
};

const MAX_SKETCHED = 100;

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** A sketch needs one value where an example leaves it to chance. */
function typicalValue(_key: string, value: { between?: number[]; oneOf?: unknown[] } | null): unknown {
  return value?.between ? (value.between[0] + value.between[1]) / 2 : (value?.oneOf?.[0] ?? value);
}

function ExampleCard({ name, onOpen }: { name: string; onOpen(): void }) {
  const [scenario, setScenario] = useState<Scenario>({ title: name });
  useEffect(() => {
    // A card that cannot be fetched keeps its file name, and opening it says why.
    readExample(name).then(
      (text) => setScenario(JSON.parse(text, typicalValue)),
      () => {},
    );
  }, [name]);
  return (
    <button type="button" class="example" onClick={onOpen}>
      <Thumbnail scenario={scenario} />
      <strong>{scenario.title}</strong>
      <span>{scenario.description}</span>
    </button>
  );
}

/** A draft may hold anything that a scenario can, and one that cannot be sketched goes without. */
function DraftThumbnail({ scenario: { entities, sites, plan, calls } }: { scenario: Scenario }) {
  const [error] = useErrorBoundary();
  const sketched = {
    entities: entities?.slice(0, MAX_SKETCHED),
    sites,
    plan,
    calls: calls?.slice(0, MAX_SKETCHED),
  };
  return error ? null : <Thumbnail scenario={JSON.parse(JSON.stringify(sketched), typicalValue)} />;
}

function contentsOf({ work: { scenario, unapplied, mod } }: Draft): string {
  const people = (scenario.entities ?? []).reduce(
    (sum, { count }) => sum + (typeof count === "number" ? count : 1),
    0,
  );
  const files = Object.keys(scenario.files ?? {}).length;
  const parts = [
    count(people, "entity", "entities"),
    count(scenario.calls?.length ?? 0, "call"),
    files > 0 && (mod?.archive?.name ?? count(files, "file")),
    Object.keys(unapplied).length > 0 && "unapplied text",
  ];
  return parts.filter(Boolean).join(" · ");
}

function Drafts({ router, onOpen }: { router: Router; onOpen(draft: Draft): void }) {
  const [drafts, setDrafts] = useState(() => router.drafts.list());
  const [doomed, setDoomed] = useState<Draft>();
  const heading = useRef<HTMLHeadingElement>(null);
  const openId = router.session.document.draftId.value;
  if (drafts.length === 0) return null;
  const remove = ({ id }: Draft) => {
    // The button is about to go, and would take the focus with it.
    heading.current?.focus();
    router.drafts.delete(id);
    setDrafts(router.drafts.list());
  };
  return (
    <>
      <h3 ref={heading} tabIndex={-1}>
        Your drafts
      </h3>
      <ul class="drafts" aria-label="Your drafts">
        {drafts.map((draft) => (
          <li key={draft.id}>
            <button type="button" class="grow" onClick={() => onOpen(draft)}>
              <DraftThumbnail scenario={draft.work.scenario} />
              <strong class="truncate">{String(draft.work.scenario.title || "Untitled")}</strong>
              <span class="truncate">{contentsOf(draft)}</span>
              <span class="truncate">
                {dates.format(draft.savedAt)}
                {draft.lastEdit && ` · ${draft.lastEdit}`}
              </span>
            </button>
            {draft.id === openId && <Badge tone="accent">Open</Badge>}
            {router.drafts.unsaved.value.includes(draft) && <Badge tone="neutral">Not saved</Badge>}
            {draft === doomed ? (
              <Button onClick={() => remove(draft)}>Delete for good</Button>
            ) : (
              <IconButton icon={Trash2} label="Delete this draft" onClick={() => setDoomed(draft)} />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Gallery({ router, onClose }: { router: Router; onClose(): void }) {
  const choose = (opening: Promise<unknown>) => {
    onClose();
    return opening;
  };
  return (
    <Dialog title="Gallery" class="gallery" onClose={onClose}>
      <Drafts router={router} onOpen={(draft) => choose(router.showDraft(draft))} />
      <div class="row">
        <h3 class="grow">Examples: each a small story that teaches one rule</h3>
        <Button icon={FilePlus2} onClick={() => choose(router.session.open(BLANK))}>
          New scenario
        </Button>
      </div>
      <div class="examples">
        {EXAMPLES.map((name) => (
          <ExampleCard key={name} name={name} onOpen={() => choose(router.showExample(name))} />
        ))}
      </div>
    </Dialog>
  );
}
