import { ChevronRight } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Named, Page, PseudoView } from "../../../../wasm/src/types/views.ts";
import { Badge, EntityChip, Section } from "../../ui/display.tsx";
import { formatNumber } from "../../ui/format.ts";

/** The first few entities of a list, each with a word about it. */
export function EntityNotes<Row extends { entity: Named }>(props: {
  label: string;
  page: Page<Row>;
  note(row: Row): string;
}) {
  const { rows, total } = props.page;
  if (total === 0) return null;
  return (
    <ul class="pseudo-list" aria-label={props.label}>
      {rows.map((row, index) => (
        <li key={index}>
          <EntityChip entity={row.entity} />
          <span class="muted number pseudo-note">{props.note(row)}</span>
        </li>
      ))}
      {total > rows.length && <li class="muted">and {formatNumber(total - rows.length)} more</li>}
    </ul>
  );
}

interface TaskListProps {
  title: string;
  tasks: PseudoView["tasks"];
  /** What to say when there are none. */
  children: ComponentChildren;
}

/** Where the cursor stands in the whole list, and the tasks round it. */
export function TaskList({ title, tasks: { rows, total, cursor }, children }: TaskListProps) {
  if (total === 0) {
    return (
      <Section title={title}>
        <p class="muted">{children}</p>
      </Section>
    );
  }
  const position = (
    <span class="number">
      cursor {formatNumber(cursor)} of {formatNumber(total)}
    </span>
  );
  return (
    <Section title={title} aside={position}>
      <div class="task-track">
        <span style={{ left: `${(100 * cursor) / total}%` }} />
      </div>
      <ol class="pseudo-list" aria-label={title}>
        {rows.map((task, index) => (
          <li key={index} aria-current={task.index === cursor}>
            <span class="task-index muted number">
              <ChevronRight size={13} aria-hidden="true" />
              {task.index}
            </span>
            <EntityChip entity={task.entity} />
            <span class="muted pseudo-note">{task.type !== "TickDisabled" && task.type}</span>
            <Badge tone={task.overdue ? "neutral" : "plain"}>{task.overdue ? "Due" : task.due}</Badge>
          </li>
        ))}
      </ol>
    </Section>
  );
}
