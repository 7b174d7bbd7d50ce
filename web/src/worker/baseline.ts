import type { Frame, Plot, Point, Simulation } from "../../../wasm/src/index.ts";

const MAX_GHOSTS = 2000;
/** An entity this many centimetres from its place in the baseline has no ghost. */
const SAME_PLACE = 1;

/** Where an entity stands in the baseline, if that is not where it stands now. */
export interface Ghost {
  name: string;
  position: Point;
  facing: number;
  /** Its living self as an index into the frame, or -1. */
  twin: number;
  /** What it is a ghost from. */
  from: Span["name"];
}

/** The part of a run that serves as a baseline. Its step `from` goes with step 0 of the run on show. */
interface Span {
  name: "baseline" | "recording";
  from: number;
  until: number;
}

/** A pinned run or a recording that keeps in step with the one on show. Ids may differ, so the two are matched by name. */
export class Baseline {
  #names: { version: number; all: string[] } | undefined;

  constructor(
    readonly simulation: Pick<Simulation, "inspect" | "seekFor" | "dispose">,
    readonly span: Span = { name: "baseline", from: 0, until: Infinity },
  ) {}

  /** Works towards the frame's step, by way of its horizon so that the plot has all of both. */
  catchUp(frame: Frame, milliseconds: number): boolean {
    const { simulation, span } = this;
    const [step, horizon] = [frame.step, frame.horizon].map((own) => Math.min(own + span.from, span.until));
    const farEnough =
      simulation.inspect.status().horizon >= horizon || simulation.seekFor(horizon, milliseconds);
    return farEnough && simulation.seekFor(step, milliseconds);
  }

  /** An entity's totals, at the steps of the run on show. */
  plot(name: string): Plot {
    const { steps, series, omitted } = this.simulation.inspect.plot(name);
    const { from } = this.span;
    const first = steps.findLastIndex((step) => step <= from);
    return {
      steps: steps.slice(first).map((step) => Math.max(step - from, 0)),
      series: series.map(({ target, totals }) => ({ target, totals: totals.slice(first) })),
      marks: [],
      omitted,
    };
  }

  ghosts({ entities: living, step }: Frame, livingNames: string[]): Ghost[] {
    if (step + this.span.from > this.span.until) return [];
    const { inspect } = this.simulation;
    const { entities, namesVersion: version } = inspect.frame();
    if (this.#names?.version !== version) this.#names = { version, all: inspect.names() };

    let byName: Map<string, number> | undefined;
    const twinOf = (name: string, likely: number) => {
      if (livingNames[living.id[likely]] === name) return likely;
      byName ??= new Map(Array.from(living.id, (id, index) => [livingNames[id], index]));
      return byName.get(name) ?? -1;
    };

    const ghosts: Ghost[] = [];
    for (let i = 0; i < entities.count && ghosts.length < MAX_GHOSTS; i++) {
      const name = this.#names.all[entities.id[i]];
      const [x, y, twin] = [entities.x[i], entities.y[i], twinOf(name, i)];
      if (twin >= 0 && Math.hypot(x - living.x[twin], y - living.y[twin]) <= SAME_PLACE) continue;
      ghosts.push({ name, position: [x, y], facing: entities.facing[i], twin, from: this.span.name });
    }
    return ghosts;
  }
}
