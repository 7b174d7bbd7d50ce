import { useEffect, useRef, useState } from "preact/hooks";
import { STEPS_PER_SECOND } from "../../../wasm/src/constants.ts";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import { download, fileStem } from "../files/download.ts";
import { useSession } from "../session/hooks.ts";
import { problemsOf } from "../session/problems.ts";
import { withRetries } from "../sources/retry.ts";
import { usePalette } from "../theme/palette.ts";
import { Button } from "../ui/button.tsx";
import { Field } from "../ui/controls.tsx";
import { Problems } from "../ui/display.tsx";
import { formatNumber } from "../ui/format.ts";

const WIDTHS = [480, 640, 960];
const USUAL_STEPS = 10 * STEPS_PER_SECOND;

export function GifForm() {
  const session = useSession();
  const palette = usePalette();
  const length = session.cursor.length.value;
  // Ten seconds round the moment on show.
  const [start] = useState(() =>
    Math.max(0, Math.min(session.view().step - USUAL_STEPS / 2, length - USUAL_STEPS)),
  );
  const [from, setFrom] = useState(start);
  const [to, setTo] = useState(Math.min(start + USUAL_STEPS, length));
  const [width, setWidth] = useState(640);
  const [progress, setProgress] = useState<number | null>(null);
  const [saved, setSaved] = useState("");
  const [problems, setProblems] = useState<Problem[]>([]);
  const job = useRef<AbortController>(null);
  useEffect(() => () => job.current?.abort(), []);

  const submit = async (event: Event) => {
    event.preventDefault();
    if (progress !== null) return job.current?.abort();
    job.current = new AbortController();
    const { signal } = job.current;
    setProgress(0);
    setProblems([]);
    setSaved("");
    try {
      const { makeGif } = await withRetries("The code for GIFs", () => import("./gif.ts"));
      const gif = await makeGif(session, { from, to, width, palette, signal, onProgress: setProgress });
      const name = `${fileStem(session.scenario.peek()?.title)}.gif`;
      download(name, gif, gif.type);
      setSaved(`Saved ${name}, ${formatNumber(Math.ceil(gif.size / 1000))} kB.`);
    } catch (error) {
      if (!signal.aborted) setProblems(problemsOf(error));
    }
    setProgress(null);
  };
  const stepInput = (value: number, set: (step: number) => void, min: number, max: number) => (
    <input
      type="number"
      required
      {...{ min, max }}
      defaultValue={value}
      disabled={progress !== null}
      onInput={({ currentTarget }) => set(currentTarget.valueAsNumber || 0)}
    />
  );

  if (length === 0) return <p class="muted">This run has no steps yet. Play it first.</p>;
  return (
    <form class="stack gif-form" aria-label="Save as GIF" onSubmit={submit}>
      <div class="row">
        <Field label="From step">{stepInput(from, setFrom, 0, length - 1)}</Field>
        <Field label="To step">{stepInput(to, setTo, from + 1, length)}</Field>
        <Field label="Width">
          <select
            value={width}
            disabled={progress !== null}
            onChange={({ currentTarget }) => setWidth(Number(currentTarget.value))}
          >
            {WIDTHS.map((pixels) => (
              <option key={pixels} value={pixels}>
                {pixels} px
              </option>
            ))}
          </select>
        </Field>
        <Button type="submit" variant={progress === null ? "primary" : "plain"}>
          {progress === null ? "Save" : "Cancel"}
        </Button>
      </div>
      {progress !== null && <progress aria-label="Drawing the GIF" value={progress} />}
      <p class="muted" role="status">
        {saved}
      </p>
      <Problems problems={problems} />
    </form>
  );
}
