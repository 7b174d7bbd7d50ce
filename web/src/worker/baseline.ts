import type { Frame, Point, Simulation } from "../../../wasm/src/index.ts";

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
}

/** A pinned run that keeps in step with the one on show. Ids may differ, so the two are matched by name. */
export class Baseline {
  #names: { version: number; all: string[] } | undefined;

  constructor(readonly simulation: Simulation) {}

  /** Works towards the frame's step, by way of its horizon so that the plot has all of both. */
  catchUp({ step, horizon }: Frame, milliseconds: number): boolean {
    const { simulation } = this;
    const farEnough =
      simulation.inspect.status().horizon >= horizon || simulation.seekFor(horizon, milliseconds);
    return farEnough && simulation.seekFor(step, milliseconds);
  }

  ghosts({ entities: living }: Frame, livingNames: string[]): Ghost[] {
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
      ghosts.push({ name, position: [x, y], facing: entities.facing[i], twin });
    }
    return ghosts;
  }
}
