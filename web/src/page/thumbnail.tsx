import type { Point, Scenario, ScenarioEntity } from "../../../wasm/src/types/scenario.ts";
import { Bounds, Viewport } from "../canvas/viewport.ts";
import { entityColor, usePalette } from "../theme/palette.ts";

const [WIDTH, HEIGHT] = [300, 112];
const MAX_SHAPES = 40;
const MAX_DOTS = 110;
const GOLDEN_ANGLE = 2.39996;

/** A sunflower of dots stands for a crowd; its real scatter comes from the core. */
function dotsOf({ position: [x, y] = [0, 0], count = 1, spread = 0 }: ScenarioEntity): Point[] {
  const length = Math.min(count, MAX_DOTS);
  return Array.from({ length }, (_, dot) => {
    const reach = length > 1 ? spread * Math.sqrt((dot + 0.5) / length) : 0;
    return [x + reach * Math.cos(dot * GOLDEN_ANGLE), y + reach * Math.sin(dot * GOLDEN_ANGLE)];
  });
}

/** A sketch of how a scenario begins: its sites, its entities, and who is set on whom. */
export function Thumbnail({ scenario }: { scenario: Scenario }) {
  const palette = usePalette();
  const entities = scenario.entities?.slice(0, MAX_SHAPES) ?? [];
  const sites = scenario.sites?.slice(0, MAX_SHAPES) ?? [];
  const groups = entities.map(dotsOf);
  const bounds = new Bounds();
  for (const point of [...groups.flat(), ...sites.map(({ position }) => position)]) bounds.add(...point);
  const view = new Viewport(bounds.fit(WIDTH, HEIGHT, 100), WIDTH, HEIGHT);

  const placeOf = (name: unknown) => {
    const entity = entities.find((candidate) => candidate.name === String(name).replace("*", ""));
    return entity && view.toScreen(entity.position ?? [0, 0]);
  };
  const lines = scenario.calls?.flatMap(({ call, args = [] }) => {
    const [from, to] = call === "AddAggro" || call === "SetChase" ? args.map(placeOf) : [];
    return from && to ? `M${from}L${to}` : [];
  });
  const marks = (points: Point[]) => points.map((point) => `M${view.toScreen(point)}h0.01`).join("");

  return (
    <svg class="thumbnail" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} stroke-linecap="round" aria-hidden="true">
      <path d={marks(sites.map(({ position }) => position))} stroke={palette.gridStrong} stroke-width={20} />
      <path d={lines?.join("")} stroke={palette.hostile} stroke-width={1.75} opacity={0.75} />
      {groups.map((dots, index) => (
        <path
          key={index}
          d={marks(dots)}
          stroke={entityColor(palette, index + 1)}
          stroke-width={dots.length > 8 ? 2.4 : 11}
        />
      ))}
    </svg>
  );
}
