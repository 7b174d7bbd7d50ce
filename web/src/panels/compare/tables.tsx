import type { Comparison } from "../../../../wasm/src/types/analysis.ts";
import { count, formatChange, formatNumber } from "../../ui/format.ts";

function Head({ titles }: { titles: string[] }) {
  return (
    <thead>
      <tr>
        {titles.map((title) => (
          <th key={title} scope="col">
            {title}
          </th>
        ))}
      </tr>
    </thead>
  );
}

export function Differences({ differences, differenceCount }: Comparison) {
  const more = differenceCount - differences.length;
  const nothing = <span class="muted">none</span>;
  return (
    <table class="compare-differences">
      {more > 0 && <caption class="muted">and {count(more, "more difference")}</caption>}
      <Head titles={["At that step", "Baseline", "Now"]} />
      <tbody>
        {differences.map(({ subject, a, b }, index) => (
          <tr key={index}>
            <th scope="row">{subject}</th>
            <td>{a ?? nothing}</td>
            <td>{b ?? nothing}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** What changed comes first. */
export function Outcomes({ outcomes, steps }: Comparison) {
  const rows = outcomes.toSorted((one, other) => Number(one.a === one.b) - Number(other.a === other.b));
  return (
    <table class="compare-outcomes number">
      <Head titles={[`After ${count(steps, "step")}`, "Baseline", "Now", "Change"]} />
      <tbody>
        {rows.map(({ name, a, b }) => (
          <tr key={name} class={a === b ? "muted" : ""}>
            <th scope="row">{name}</th>
            <td>{formatNumber(a)}</td>
            <td>{formatNumber(b)}</td>
            <td class="compare-change">{a !== b && formatChange(b - a)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
