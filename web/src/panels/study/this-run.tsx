import { Pencil, Plus, X } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Scenario } from "../../../../wasm/src/types/scenario.ts";
import type { Measured } from "../../../../wasm/src/types/studies.ts";
import { useSession } from "../../session/hooks.ts";
import type { Job } from "../../session/use-job.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { Problems } from "../../ui/display.tsx";
import { withKey } from "../shared/json.ts";
import { CheckForm, checksOf, MeasureForm, measuresOf } from "./measure-form.tsx";
import { CHECK_LOOKS, formatStatistic, Verdict } from "./sweep-results.tsx";

type Noun = "measure" | "check";

function without(scenario: Scenario, noun: Noun, name: string): Scenario {
  return noun === "measure"
    ? { ...scenario, measures: withKey(scenario.measures, name, undefined) }
    : { ...scenario, checks: scenario.checks?.filter((check) => check.name !== name) };
}

/** The measures and checks of the run on show, and the forms that add and change them. */
export function ThisRun({
  job: { result, problems },
  measures,
}: {
  job: Job<Measured, unknown>;
  measures: string[];
}) {
  const session = useSession();
  const scenario = session.scenario.value;
  const editable = session.editable.value;
  const [form, setForm] = useState<{ noun: Noun; name?: string } | null>(null);
  const controls = (noun: Noun, name: string) => {
    const remove = async () =>
      session.report(
        `Could not remove the ${noun}.`,
        await session.edit(`removing the ${noun}`, (old) => without(old, noun, name)),
      );
    return (
      editable && (
        <span class="study-controls">
          <IconButton
            icon={Pencil}
            label={`Change the ${noun} ${name}`}
            onClick={() => setForm({ noun, name })}
          />
          <IconButton icon={X} label={`Remove the ${noun} ${name}`} onClick={remove} />
        </span>
      )
    );
  };
  const formProps = { editing: form?.name, onDone: () => setForm(null) };
  return (
    <section class="study-this-run" aria-label="This run">
      <div class="row">
        <h2 class="grow">This run, with seed {scenario?.seed ?? 1}</h2>
        {editable &&
          (["measure", "check"] as const).map((noun) => (
            <Button key={noun} variant="ghost" icon={Plus} onClick={() => setForm({ noun })}>
              Add a {noun}
            </Button>
          ))}
      </div>
      {form?.noun === "measure" && <MeasureForm key={form.name} {...formProps} />}
      {form?.noun === "check" && <CheckForm key={form.name} {...formProps} measures={measures} />}
      <Problems problems={result?.error ? [{ severity: "error", message: result.error }] : problems} />
      <dl>
        {measures.map((name) => {
          const value = result?.measures[name];
          return (
            <div key={name}>
              <dt class="muted">{name}</dt>
              <dd class="number row">
                <span class="grow">
                  {value === undefined ? "…" : value === null ? "null" : formatStatistic(value)}
                </span>
                {name in measuresOf(scenario) && controls("measure", name)}
              </dd>
            </div>
          );
        })}
      </dl>
      <ul class="study-verdicts">
        {checksOf(scenario).map((check) => {
          const name = String(check.name);
          const own = result?.checks.find((one) => one.name === name);
          const fails = result?.verdict.failures.some(
            (failure) => failure.kind === "check" && failure.name === name,
          );
          const text =
            own && !own.held && !fails
              ? "It did not hold in this run. Only a sweep judges a sometimes."
              : own?.text;
          return (
            <Verdict
              key={name}
              {...CHECK_LOOKS[own?.held ? "held" : fails ? "failed" : "open"]}
              title={name}
              text={text ?? ""}
            >
              {controls("check", name)}
            </Verdict>
          );
        })}
      </ul>
    </section>
  );
}
