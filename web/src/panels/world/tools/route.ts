import { signal } from "@preact/signals";
import { Route } from "lucide-preact";
import type { Point, Scenario, ScenarioEntity } from "../../../../../wasm/src/types/scenario.ts";
import { strokeCircle, strokeLine } from "../../../canvas/shapes.ts";
import type { Session } from "../../../session/session.ts";
import { drawLoop, ROUTE_POINT_RADIUS } from "../draw-guards.ts";
import { distance, nearest, plus } from "../plan/geometry.ts";
import type { Scene } from "../scene.ts";
import type { Drag, Hit, Tool } from "./tool.ts";

/** A point, or a site's name. */
type Place = Point | string;

/** The entry of the setup that makes this entity: its own, or its crowd's. */
function entryOf({ entities = [] }: Scenario, name: string): ScenarioEntity | undefined {
  const isMember = (crowd: string) => name.startsWith(crowd) && /^\d+$/.test(name.slice(crowd.length));
  return (
    entities.find((entry) => entry.count == null && entry.name === name) ??
    entities.find((entry) => entry.count != null && isMember(entry.name))
  );
}

/** Draws the selection's patrol route, and moves and deletes its points. Each change replays the scenario. */
export class RouteTool implements Tool {
  readonly icon = Route;
  readonly label = "Draw a patrol route";
  readonly #picked = signal<number | undefined>(undefined);

  constructor(readonly session: Session) {}

  hint(): string {
    const [name, entry] = [this.session.selected.value, this.#entry()];
    if (name === null) return "Pick someone, then the points of their patrol";
    if (!entry) return `${name} is not there at step 0. Give the Spawn call a patrol instead`;
    if (this.#picked.value !== undefined)
      return "Drag the point, delete it with the bin, or pick a place for one after it";
    return `Pick the next point of ${entry.name}'s patrol, or drag one`;
  }

  async click(hit: Hit): Promise<unknown> {
    const index = this.#pointAt(hit);
    if (hit.name !== null && hit.name !== this.session.selected.peek()) {
      this.reset();
      return this.session.select(hit.name);
    }
    if (index !== undefined) this.#picked.value = index === this.#picked.peek() ? undefined : index;
    if (index !== undefined || !this.#entry()) return;
    // A camera that fits itself would now move under the user's hand.
    this.session.camera.value ??= hit.view.camera;
    const after = this.#picked.peek();
    if (after !== undefined) this.#picked.value = after + 1;
    return this.#edit("adding a point", (places) =>
      places.toSpliced(after === undefined ? places.length : after + 1, 0, this.#placeAt(hit)),
    );
  }

  drag(press: Hit): Drag | null {
    const index = this.#pointAt(press);
    if (index === undefined) return null;
    return {
      preview: (scene, to) => {
        const points = this.#points().map((point) => scene.view.toScreen(point));
        drawLoop(scene, points.with(index, to.screen), scene.palette.accent, true);
      },
      finish: (to) => this.#edit("moving a point", (places) => places.with(index, this.#placeAt(to))),
    };
  }

  /** The route shows even with its layer off, and for any member of a crowd. */
  readonly underlay = (scene: Scene) =>
    drawLoop(
      scene,
      this.#points().map((point) => scene.view.toScreen(point)),
      scene.palette.accent,
      true,
    );

  preview(scene: Scene, at: Hit | null): void {
    const { context, view, palette } = scene;
    const points = this.#points().map((point) => view.toScreen(point));
    const picked = points[this.#picked.value ?? -1];
    if (picked)
      strokeCircle(context, picked, 2 * ROUTE_POINT_RADIUS + 3, { color: palette.accent, width: 2 });
    const from = picked ?? points.at(-1);
    if (from && at && at.name === null && this.#pointAt(at) === undefined)
      strokeLine(context, from, at.screen, { color: `${palette.accent}90`, dash: [2, 5], width: 1.5 });
  }

  reset(): void {
    this.#picked.value = undefined;
  }

  /** The keys act on the picked point, or else on the last one. */
  readonly selection = {
    exists: () => this.#points().length > 0,
    remove: () => {
      const index = this.#picked.peek() ?? -1;
      this.reset();
      if (this.selection.exists())
        void this.#edit("deleting a point", (places) => places.toSpliced(index, 1));
    },
    nudge: (by: Point) => {
      const index = this.#picked.peek() ?? -1;
      const point = this.#points().at(index);
      return point && this.#edit("moving a point", (places) => places.with(index, plus(point, by)));
    },
  };

  #entry(): ScenarioEntity | undefined {
    const [scenario, name] = [this.session.scenario.value, this.session.selected.value];
    return scenario && name !== null ? entryOf(scenario, name) : undefined;
  }

  /** A route with a random value in it has no one shape to drag. */
  #points(): Point[] {
    const sites = this.session.cursor.sites.value;
    const points = (this.#entry()?.patrol?.points ?? []).map((place) =>
      typeof place === "string"
        ? sites.find(({ name }) => name.toLowerCase() === place.toLowerCase())?.position
        : place,
    );
    return points.every((point) => Array.isArray(point) && point.every(Number.isFinite))
      ? (points as Point[])
      : [];
  }

  #pointAt({ screen, view, reach }: Hit): number | undefined {
    const points = this.#points();
    return nearest(points.keys(), 2 * ROUTE_POINT_RADIUS + reach, (index) =>
      distance(view.toScreen(points[index]), screen),
    );
  }

  /** A point on a site takes its name, and so follows the site when the level changes. */
  #placeAt({ screen, view, reach, point }: Hit): Place {
    const away = ({ position }: { position: Point }) => distance(view.toScreen(position), screen);
    return nearest(this.session.cursor.sites.peek(), 2 * ROUTE_POINT_RADIUS + reach, away)?.name ?? point;
  }

  async #edit(label: string, change: (places: Place[]) => Place[]): Promise<boolean> {
    const name = this.session.selected.peek() ?? "";
    const edited = (scenario: Scenario): Scenario => {
      const entry = entryOf(scenario, name);
      const points = change(entry?.patrol?.points ?? []);
      const patrol = points.length > 0 ? { ...entry?.patrol, points } : undefined;
      return {
        ...scenario,
        entities: scenario.entities?.map((other) => (other === entry ? { ...other, patrol } : other)),
      };
    };
    return this.session.report("The route could not be changed.", await this.session.edit(label, edited)).ok;
  }
}
