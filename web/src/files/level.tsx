// Opening a level file, and the dialog that asks how to read one.
import { useEffect, useState } from "preact/hooks";
import type { LevelOptions, LevelReading, ModFile } from "../../../wasm/src/types/scenario.ts";
import { type Outcome, refusal } from "../session/problems.ts";
import type { Session } from "../session/session.ts";
import { useStyles } from "../theme/styles.ts";
import { Button } from "../ui/button.tsx";
import { Field, Switch } from "../ui/controls.tsx";
import { Problems } from "../ui/display.tsx";
import { count } from "../ui/format.ts";
import { Dialog } from "../ui/overlays.tsx";
import css from "./level.css?inline";
import { Budget, bytesOf, maybeSource, type Picked } from "./reading.ts";

const SNIFFED_BYTES = 4096;

/** A level, and the files that came with it. */
export interface LevelFiles {
  name: string;
  bytes: Uint8Array;
  others: ModFile[];
}

const read = (session: Session, { name, bytes, others }: LevelFiles, options: LevelOptions) =>
  session.worker.engine.readLevel(bytes, { ...options, fileName: name, files: others });

const solidOf = ({ layers }: LevelReading) => layers.filter(({ solid }) => solid).map(({ name }) => name);

/** With `keep`, the level replaces the walls of the open scenario. Otherwise it opens as a new one. */
async function use(
  session: Session,
  files: LevelFiles,
  reading: LevelReading,
  keep: boolean,
): Promise<Outcome> {
  const { value: level, problems } = reading;
  if (!level) return { ok: false, problems };
  const label = `opening ${files.name}`;
  const outcome = await (keep
    ? session.edit(label, await session.worker.engine.applyLevel(session.snapshot(), level))
    : session.open(level));
  if (!outcome.ok) return outcome;
  session.camera.value = null;
  const solid = solidOf(reading);
  const what = [count(level.plan?.doors?.length ?? 0, "door"), count(level.sites?.length ?? 0, "site")];
  session.notices.show({
    tone: problems.length > 0 ? "warning" : "info",
    text: `${keep ? "Replayed in" : "Opened"} ${level.title}, with ${what.join(" and ")}.${solid.length > 0 ? ` Solid: ${solid.join(", ")}.` : ""}`,
    problems,
    action: { label: "Change…", run: () => ask(session, files, reading, keep) },
  });
  return { ok: true, problems: [] };
}

interface LevelDialogProps {
  session: Session;
  files: LevelFiles;
  first: LevelReading;
  keeps: boolean;
}

function LevelDialog({ session, files, first, keeps }: LevelDialogProps) {
  useStyles(css);
  const [level, setLevel] = useState(first.level);
  const [solid, setSolid] = useState(solidOf(first));
  const [cell, setCell] = useState(first.value?.plan?.grid?.cell ?? 100);
  const [keep, setKeep] = useState(keeps);
  const [reading, setReading] = useState(first);
  const [failure, setFailure] = useState<Outcome>();
  const close = () => {
    session.notices.dialog.value = null;
  };

  useEffect(() => {
    let live = true;
    setFailure(undefined);
    read(session, files, { level, solid, cell }).then(
      (next) => live && setReading(next),
      (error) => live && setFailure(refusal(error)),
    );
    return () => {
      live = false;
    };
  }, [level, solid, cell]);

  const open = async () => {
    const chosen = read(session, files, { level, solid, cell });
    const outcome = await chosen.then((next) => use(session, files, next, keep)).catch(refusal);
    if (outcome.ok) close();
    else setFailure(outcome);
  };
  const needsChoice = reading.layers.length > 0 && solid.length === 0;

  return (
    <Dialog title={`Open ${files.name}`} class="level-dialog" onClose={close}>
      {reading.levels.length > 1 && (
        <Field label="Level">
          <select value={level} onChange={({ currentTarget }) => setLevel(currentTarget.value)}>
            {reading.levels.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </Field>
      )}
      {reading.layers.length > 0 && (
        <fieldset>
          <legend>Which layers are solid?</legend>
          {reading.layers.map(({ name, kind }, index) => (
            <label key={index} class="row">
              <input
                type="checkbox"
                checked={solid.includes(name)}
                onChange={({ currentTarget }) =>
                  setSolid(currentTarget.checked ? [...solid, name] : solid.filter((other) => other !== name))
                }
              />
              <span class="grow truncate">{name}</span>
              <span class="muted">{kind}</span>
            </label>
          ))}
        </fieldset>
      )}
      <Field label="A tile's side, in cm">
        <input
          type="number"
          min={1}
          defaultValue={cell}
          onInput={({ currentTarget }) => setCell(currentTarget.valueAsNumber || 0)}
        />
      </Field>
      <Switch label="Keep the people and calls of the open scenario" value={keep} onChange={setKeep} />
      <Problems problems={failure?.problems ?? (needsChoice ? [] : reading.problems)} />
      <Button variant="primary" disabled={needsChoice || !reading.value} onClick={open}>
        Use this level
      </Button>
    </Dialog>
  );
}

function ask(session: Session, files: LevelFiles, first: LevelReading, keeps: boolean): void {
  session.notices.dialog.value = <LevelDialog {...{ session, files, first, keeps }} />;
}

/** A designer who has worked on a scenario and then drops a level means the two to go together. */
export async function openLevel(session: Session, files: LevelFiles): Promise<Outcome> {
  const keep = session.document.draftId.peek() !== null && Boolean(session.scenario.peek()?.entities?.length);
  const reading = await read(session, files, {});
  if (reading.value || (reading.layers.length === 0 && reading.levels.length < 2))
    return use(session, files, reading, keep);
  ask(session, files, reading, keep);
  return { ok: true, problems: [] };
}

/** Finds a level by itself, or with the files that it may refer to, loose or in their folder. */
export async function levelAmong(session: Session, picked: Picked[]): Promise<LevelFiles | null> {
  if (picked.some(({ path }) => maybeSource(path))) return null;
  const [only] = picked;
  const isAlone =
    picked.length === 1 &&
    (await session.worker.engine.isLevel(await bytesOf(only.file.slice(0, SNIFFED_BYTES)), only.path));
  const levels = isAlone ? picked : picked.filter(({ path }) => /\.(tmx|tmj|ldtk)$/i.test(path));
  if (levels.length === 0) return null;
  if (levels.length > 1)
    throw new Error(`Found ${levels.length} levels. Open one, with the files that it refers to.`);
  const [{ path, file }] = levels;
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  const budget = new Budget("The level");
  const others = picked
    .filter((other) => other.file !== file && /\.(ldtkl|tx|tj|tsx|tsj|json)$/i.test(other.path))
    .map(async (other) => ({
      path: other.path.replace(folder, ""),
      content: await bytesOf(other.file, budget),
    }));
  return { name: file.name, bytes: await bytesOf(file, budget), others: await Promise.all(others) };
}
