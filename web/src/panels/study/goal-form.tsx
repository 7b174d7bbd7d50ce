import { Target, X } from "lucide-preact";
import { Button, IconButton } from "../../ui/button.tsx";

/** One goal, as typed. */
export interface GoalDraft {
  statistic: string;
  measure: string;
  min: string;
  max: string;
}

const STATISTICS = ["mean", "median", "min", "max"];

/** The goals as `--goal` takes them. One that has no range yet is passed over. */
export const goalTexts = (goals: GoalDraft[]): string[] =>
  goals
    .filter(({ min, max }) => min.trim() || max.trim())
    .map(({ statistic, measure, min, max }) => `${statistic}(${measure})=${min.trim()}..${max.trim()}`);

export function Choice(props: {
  label: string;
  options: readonly string[];
  value: string;
  onChange(value: string): void;
}) {
  const { label, options, value, onChange } = props;
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {[...new Set([...options, value])].map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
}

/** The two ends of a range, either of which may be left empty. */
export function RangeInputs(props: {
  name: string;
  min: string;
  max: string;
  onChange(part: { min?: string; max?: string }): void;
}) {
  return (["min", "max"] as const).map((end) => (
    <label key={end} class="row">
      <span class="muted">{end === "min" ? "from" : "to"}</span>
      <input
        type="number"
        step="any"
        placeholder="any"
        aria-label={`${props.name} ${end}`}
        value={props[end]}
        onInput={(event) => props.onChange({ [end]: event.currentTarget.value })}
      />
    </label>
  ));
}

export function GoalInputs(props: {
  goals: GoalDraft[];
  measures: string[];
  onChange(goals: GoalDraft[]): void;
}) {
  const { goals, measures, onChange } = props;
  const unused = measures.find((name) => goals.every(({ measure }) => measure !== name)) ?? measures[0];
  return (
    <>
      {goals.map((goal, index) => {
        const change = (part: Partial<GoalDraft>) => onChange(goals.with(index, { ...goal, ...part }));
        const name = `Goal ${index + 1}`;
        return (
          <div key={index} class="row study-goal">
            <span class="muted">{index === 0 ? "Aim" : "and"}</span>
            <Choice
              label={`${name} statistic`}
              options={STATISTICS}
              value={goal.statistic}
              onChange={(statistic) => change({ statistic })}
            />
            <Choice
              label={`${name} measure`}
              options={measures}
              value={goal.measure}
              onChange={(measure) => change({ measure })}
            />
            <RangeInputs name={name} min={goal.min} max={goal.max} onChange={change} />
            <IconButton
              icon={X}
              label={`Remove goal ${index + 1}`}
              onClick={() => onChange(goals.toSpliced(index, 1))}
            />
          </div>
        );
      })}
      <Button
        variant="ghost"
        icon={Target}
        disabled={!unused}
        onClick={() => onChange([...goals, { statistic: "mean", measure: unused, min: "", max: "" }])}
      >
        Add a goal
      </Button>
    </>
  );
}
