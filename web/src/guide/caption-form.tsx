import { useEffect, useState } from "preact/hooks";
import type { Caption, JsonObject, Problem } from "../../../wasm/src/types/scenario.ts";
import type { Session } from "../session/session.ts";
import { Button } from "../ui/button.tsx";
import { Field, Switch } from "../ui/controls.tsx";
import { Problems } from "../ui/display.tsx";
import { formatNumber } from "../ui/format.ts";
import { Dialog } from "../ui/overlays.tsx";

const MAX_EVENTS = 12;
const FILTER_KEYS = ["type", "source", "target", "reason", "why", "door", "state", "level", "site", "object"];

/** Where a caption can be tied, and how the form words that. */
interface Anchor {
  label: string;
  place: Pick<Caption, "step" | "when">;
}

/** The events at the cursor that are the first of their kind, since a caption goes to its filter's first match. */
async function eventAnchors(session: Session, step: number): Promise<Anchor[]> {
  const { rows } = await session.worker.inspect.events({ limit: MAX_EVENTS });
  const anchors: Anchor[] = [];
  for (const { fields, sentence } of rows.filter((row) => row.step === step)) {
    const when: JsonObject = Object.fromEntries(
      Object.entries(fields).filter(([key]) => FILTER_KEYS.includes(key)),
    );
    const earlier = await session.call("CountEvents", [{ ...when, step: { max: step - 1 } }]);
    if (earlier.result === 0) anchors.push({ label: `When: ${sentence}`, place: { when } });
  }
  return anchors;
}

/** Changes the caption of that index, or adds one at the cursor. */
export function CaptionForm({ session, index }: { session: Session; index?: number }) {
  const [old] = useState(() => session.snapshot().guide?.[index ?? -1] as Caption | undefined);
  const [{ step, selected }] = useState(() => session.view());
  const who = old?.select || selected;
  const [text, setText] = useState(old?.text ?? "");
  const [selects, setSelects] = useState(Boolean(old ? old.select : selected));
  const [pause, setPause] = useState(old?.pause ?? false);
  const [anchors, setAnchors] = useState<Anchor[]>([
    ...(old ? [{ label: "Where it is now", place: { step: old.step, when: old.when } }] : []),
    { label: `At step ${formatNumber(step)}`, place: { step } },
  ]);
  const [anchor, setAnchor] = useState(0);
  const [problems, setProblems] = useState<Problem[]>([]);
  const close = () => {
    session.notices.dialog.value = null;
  };
  useEffect(() => {
    // Without the events there is still the step, and a lost worker has been reported.
    eventAnchors(session, step).then(
      (found) => setAnchors((first) => [...first, ...found]),
      () => {},
    );
  }, []);

  const replaceWith = async (label: string, captions: Caption[]) => {
    const outcome = await session.edit(label, (scenario) => {
      const guide = scenario.guide ?? [];
      return { ...scenario, guide: guide.toSpliced(index ?? guide.length, 1, ...captions) };
    });
    if (outcome.ok) close();
    else setProblems(outcome.problems);
  };
  const submit = (event: Event) => {
    event.preventDefault();
    const caption = {
      ...anchors[anchor].place,
      text: text.trim(),
      select: (selects && who) || undefined,
      pause,
    };
    void replaceWith(old ? "editing a caption" : "adding a caption", [caption]);
  };

  return (
    <Dialog title={old ? "Edit the caption" : "Add a caption"} class="caption-form" onClose={close}>
      <form class="stack" onSubmit={submit}>
        <Field label="What the reader should see here">
          <textarea
            autofocus
            required
            rows={3}
            value={text}
            onInput={({ currentTarget }) => setText(currentTarget.value)}
          />
        </Field>
        <Field label="When it appears. One that is tied to an event moves with it">
          <select value={anchor} onChange={({ currentTarget }) => setAnchor(currentTarget.selectedIndex)}>
            {anchors.map(({ label }, at) => (
              <option key={at} value={at}>
                {label}
              </option>
            ))}
          </select>
        </Field>
        {who && <Switch label={`Select ${who}`} value={selects} onChange={setSelects} />}
        <Switch label="Pause playback there" value={pause} onChange={setPause} />
        <Problems problems={problems} />
        <div class="row">
          {old && <Button onClick={() => replaceWith("deleting a caption", [])}>Delete</Button>}
          <span class="grow" />
          <Button variant="primary" type="submit">
            {old ? "Save" : "Add"}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
