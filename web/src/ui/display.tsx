import { CircleAlert, type LucideIcon, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Problem } from "../../../wasm/src/types/scenario.ts";
import type { Named } from "../../../wasm/src/types/views.ts";
import { useViewer } from "../session/hooks.ts";
import { usePalette } from "../theme/palette.ts";
import { initial } from "./format.ts";

const MAX_PROBLEMS = 50;

export type Tone = "plain" | "accent" | "hostile" | "neutral" | "friendly";

export function Badge(props: {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ComponentChildren;
}) {
  const { tone = "plain", icon: Icon } = props;
  return (
    <span class="badge" data-tone={tone} title={props.title}>
      {Icon && <Icon size={12} aria-hidden="true" />}
      {props.children}
    </span>
  );
}

/** A titled block of a panel. `aside` stands at the right of the title. */
export function Section(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }) {
  return (
    <div class="section">
      <div class="section-head">
        <h2>{props.title}</h2>
        {props.aside}
      </div>
      {props.children}
    </div>
  );
}

/** Stands where there is nothing to show yet, and says how to get something. */
export function Empty(props: { icon: LucideIcon; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      <props.icon size={22} strokeWidth={1.5} aria-hidden="true" />
      <strong>{props.title}</strong>
      {props.children && <div>{props.children}</div>}
    </div>
  );
}

export function Avatar({ entity, size = 18 }: { entity: Named; size?: number }) {
  const color = useViewer().cursor.coloring.value.color(usePalette(), entity.id);
  const style = { background: color, "--size": `${size}px` };
  return <span class="avatar" style={style} data-initial={initial(entity.name)} aria-hidden="true" />;
}

/** An entity's name, which selects it when clicked. */
export function EntityChip({ entity }: { entity: Named }) {
  const session = useViewer();
  return (
    <button type="button" class="entity-chip" onClick={() => session.select(entity.name)}>
      <Avatar entity={entity} />
      <span class="truncate">{entity.name}</span>
    </button>
  );
}

function placeOf({ file, line, column, path }: Problem): string {
  return [[file, line, column].filter(Boolean).join(":"), path].filter(Boolean).join(" ");
}

/** Problems with their places, to be shown beside whatever caused them. */
export function Problems({ problems }: { problems: Problem[] }) {
  if (problems.length === 0) return null;
  return (
    <div class="problems" role="alert">
      {problems.slice(0, MAX_PROBLEMS).map((problem, index) => {
        const Icon = problem.severity === "error" ? CircleAlert : TriangleAlert;
        const place = placeOf(problem);
        return (
          <p key={index} data-tone={problem.severity === "error" ? "hostile" : "neutral"}>
            <Icon size={14} role="img" aria-label={problem.severity} />
            <span>
              {place && <code>{place} </code>}
              {problem.message}
            </span>
          </p>
        );
      })}
      {problems.length > MAX_PROBLEMS && <p>and {problems.length - MAX_PROBLEMS} more</p>}
    </div>
  );
}
