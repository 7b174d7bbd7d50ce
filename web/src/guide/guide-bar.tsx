import { ChevronLeft, ChevronRight, MessageSquarePlus, Pencil, RotateCcw } from "lucide-preact";
import type { Control, Json } from "../../../wasm/src/types/scenario.ts";
import { refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { withRetries } from "../sources/retry.ts";
import { useStyles } from "../theme/styles.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { Segmented } from "../ui/controls.tsx";
import css from "./guide.css?inline";
import { guideOf } from "./state.ts";

/** More options than this, or longer ones, go into a drop-down list. */
const SEGMENTED = { options: 4, letters: 30 };

/** Opens the form for one of the scenario's captions, or for a new one at the cursor. */
export async function editCaption(session: Session, index?: number): Promise<void> {
  session.cursor.pause();
  try {
    const { CaptionForm } = await withRetries("The form", () => import("./caption-form.tsx"));
    session.notices.dialog.value = <CaptionForm session={session} index={index} />;
  } catch (error) {
    session.report("The form could not be opened.", refusal(error));
  }
}

function Captions({ session }: { session: Session }) {
  const [{ guide }, { cursor }] = [guideOf(session), session];
  const { description, guide: captions = [] } = session.scenario.value ?? {};
  const [stops, position, current] = [guide.stops.value, guide.position.value, guide.current.value];
  const opening = description || "Play, or go to the first caption.";
  const mayOpen = !captions.some(({ step }) => step === 0);
  // A run that loops by itself would never let a screen reader finish.
  const isQuiet = cursor.playing.value && cursor.looping.value;
  return (
    <div class="guide-captions">
      <div class="guide-text">
        <p aria-live={isQuiet ? "off" : "polite"} aria-atomic="true">
          {current?.text ?? (mayOpen && opening)}
        </p>
        {/* These keep the bar as tall as its longest text, so that the picture below stays put. */}
        {[...captions.map(({ text }) => text), mayOpen && opening].map((text, index) => (
          <p key={index} aria-hidden="true">
            {text}
          </p>
        ))}
      </div>
      <div class="guide-steps">
        {session.editable.value && current && (
          <IconButton
            icon={Pencil}
            label="Edit this caption"
            onClick={() => editCaption(session, current.index)}
          />
        )}
        {session.editable.value && (
          <IconButton
            class="guide-edit"
            icon={MessageSquarePlus}
            label="Add a caption here"
            onClick={() => editCaption(session)}
          />
        )}
        <IconButton
          icon={ChevronLeft}
          label="Previous caption"
          aria-disabled={position <= 0}
          onClick={() => guide.go(position - 1)}
        />
        <span class="muted number">
          {position + 1} of {stops.length}
        </span>
        <IconButton
          icon={ChevronRight}
          label="Next caption"
          aria-disabled={position + 1 >= stops.length}
          onClick={() => guide.go(position + 1)}
        />
      </div>
    </div>
  );
}

interface InputProps {
  control: Control;
  value: Json;
  onChange(value: Json): void;
}

function Choice({ control: { label, path, options = [] }, value, onChange }: InputProps) {
  const name = label || path;
  const texts = options.map((option) => (typeof option === "string" ? option : JSON.stringify(option)));
  const chosen = options.findIndex((option) => JSON.stringify(option) === JSON.stringify(value));
  const isShort = options.length <= SEGMENTED.options && texts.join("").length <= SEGMENTED.letters;
  return (
    <div class="guide-control">
      <span aria-hidden="true">{name}</span>
      {isShort ? (
        <Segmented
          label={name}
          options={Object.fromEntries(texts.entries())}
          value={`${chosen}`}
          onChange={(key) => onChange(options[Number(key)])}
        />
      ) : (
        <select
          aria-label={name}
          value={chosen}
          onChange={({ currentTarget }) => onChange(options[Number(currentTarget.value)])}
        >
          {chosen < 0 && (
            <option value={-1} disabled>
              As written
            </option>
          )}
          {texts.map((text, index) => (
            <option key={index} value={index}>
              {text}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

function Slider({ control: { label, path, min, max, step }, value, onChange }: InputProps) {
  const number = typeof value === "number" ? value : undefined;
  return (
    <label class="guide-control slider">
      <span>{label || path}</span>
      <input
        type="range"
        min={min ?? 0}
        max={max ?? 0}
        step={step ?? 1}
        value={number ?? min ?? 0}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber)}
      />
      <strong class="number" aria-hidden="true" style={{ minWidth: `${`${max}`.length + 0.5}ch` }}>
        {number === undefined ? "–" : Number(number.toPrecision(10))}
      </strong>
    </label>
  );
}

function ControlRow({ session }: { session: Session }) {
  const { controls } = guideOf(session);
  const values = controls.values.value;
  return (
    <div class="guide-controls" inert={values.length === 0}>
      {controls.all.value.map((control, index) => {
        const Input = control.options?.length ? Choice : Slider;
        const onChange = (value: Json) => controls.move(index, value);
        return <Input key={index} control={control} value={values[index] ?? null} onChange={onChange} />;
      })}
      <Button
        variant="ghost"
        icon={RotateCcw}
        aria-disabled={!controls.moved.value}
        onClick={() => controls.moved.peek() && controls.reset()}
      >
        <span class="guide-reset">Reset</span>
      </Button>
    </div>
  );
}

/** A scenario's captions and controls, above its panels. */
export function GuideBar({ session }: { session: Session }) {
  useStyles(css);
  const { guide = [], controls = [] } = session.scenario.value ?? {};
  if (guide.length + controls.length === 0) return null;
  return (
    <section class="guide" aria-label={`Guide to ${session.scenario.value?.title || "the scenario"}`}>
      {guide.length > 0 && <Captions session={session} />}
      {controls.length > 0 && <ControlRow session={session} />}
    </section>
  );
}
