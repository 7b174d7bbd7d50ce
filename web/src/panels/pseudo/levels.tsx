import type { PseudoView } from "../../../../wasm/src/types/views.ts";
import { Section } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";

const COLUMNS = [
  { key: "simulating", title: "Simulate" },
  { key: "parked", title: "Parked" },
  { key: "tickOff", title: "Tick off" },
] as const;

export function Levels({ levels }: Pick<PseudoView, "levels">) {
  const rows = Object.entries(levels);
  const total = rows.reduce((sum, [, row]) => sum + row.simulating + row.parked + row.tickOff, 0);
  return (
    <Section
      title="Levels and states"
      aside={<span class="number">{count(total, "entity", "entities")}</span>}
    >
      <table class="levels number">
        <thead>
          <tr>
            <td />
            <td />
            {COLUMNS.map(({ key, title }) => (
              <th key={key} scope="col">
                <i data-state={key} /> {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([level, row]) => (
            <tr key={level}>
              <th scope="row">{level}</th>
              <td class="level-bar">
                <div>
                  {COLUMNS.map(({ key }) => (
                    <i key={key} data-state={key} style={{ width: `${(100 * row[key]) / (total || 1)}%` }} />
                  ))}
                </div>
              </td>
              {COLUMNS.map(({ key }) => (
                <td key={key} class={row[key] === 0 ? "muted" : undefined}>
                  {formatNumber(row[key])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
