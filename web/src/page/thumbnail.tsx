import type { Json, Point, Scenario, ScenarioEntity } from "../../../wasm/src/types/scenario.ts";
import { Bounds, Viewport } from "../canvas/viewport.ts";
import { entityColor, usePalette } from "../theme/palette.ts";
import { initial } from "../ui/format.ts";

const [WIDTH, HEIGHT] = [300, 140];
const RADIUS = 8;
const MAX_DOTS = 160;
const GOLDEN_ANGLE = 2.39996;

/** A sunflower of dots stands for a crowd; its real scatter comes from the core. */
function dotsOf({ position: [x, y] = [0, 0], count, spread = 0 }: ScenarioEntity): Point[] {
  const length = Math.min(count ?? 1, MAX_DOTS);
  return Array.from({ length }, (_, dot) => {
    const reach = length > 1 ? spread * Math.sqrt((dot + 0.5) / length) : 0;
    return [x + reach * Math.cos(dot * GOLDEN_ANGLE), y + reach * Math.sin(dot * GOLDEN_ANGLE)];
  });
}

function arrowPath(from: Point, to: Point): string {
  const angle = Math.atan2(from[1] - to[1], from[0] - to[0]);
  const back = ([x, y]: Point, by: number, turn = 0): Point => [
    x + by * Math.cos(angle + turn),
    y + by * Math.sin(angle + turn),
  ];
  const tip = back(to, RADIUS + 3);
  return `M${from}L${tip}M${back(tip, 6, 0.55)}L${tip}L${back(tip, 6, -0.55)}`;
}

/** Each wall as a line of points. A run of solid cells in a grid is a wall along their middle. */
function wallsOf({ walls = [], grid }: NonNullable<Scenario["plan"]>): Point[][] {
  const { cell = 100, origin: [left, top] = [0, 0], rows = [] } = grid ?? {};
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ 0: run, index }) =>
      [index, index + run.length].map((x): Point => [left + x * cell, top - (y + 0.5) * cell]),
    ),
  );
  return [...walls.map(({ points, closed }) => (closed ? [...points, points[0]] : points)), ...runs];
}

/** A sketch of an example: its walls, sites and entities, who is set on whom, and who is sent where. */
export function Thumbnail({
  scenario: { entities = [], sites = [], calls = [], plan },
}: {
  scenario: Scenario;
}) {
  const palette = usePalette();
  const walls = wallsOf(plan ?? {});
  const groups = entities.map(dotsOf);
  const bounds = new Bounds();
  for (const point of [
    ...(walls.length > 0 ? walls : groups).flat(),
    ...sites.map(({ position }) => position),
  ])
    bounds.add(...point);
  const view = new Viewport(bounds.fit(WIDTH, HEIGHT, 100), WIDTH, HEIGHT);

  const placeOf = ({ position = [0, 0] }: ScenarioEntity) => view.toScreen(position);
  const placesOf = (name: Json) =>
    entities.filter((entity) => entity.name.startsWith(`${name}`.replace("*", ""))).map(placeOf);
  const arrows = calls
    .filter(({ call }) => call === "AddAggro" || call === "SetChase")
    .flatMap(({ args = [] }) =>
      placesOf(args[0]).flatMap((from) => placesOf(args[1]).map((to) => arrowPath(from, to))),
    );
  const walks = entities.map((entity) => {
    const orders = calls.filter(({ call, args = [] }) => call === "WalkTo" && args[0] === entity.name);
    const goals = orders.map(
      ({ args = [] }) => sites.find(({ name }) => name === args[1])?.position ?? args[1],
    );
    return `M${placeOf(entity)}${goals.map((goal) => `L${view.toScreen(goal as Point)}`).join("")}`;
  });

  return (
    <svg class="thumbnail" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
      <path
        d={walls.map((points) => `M${points.map((point) => view.toScreen(point)).join("L")}`).join("")}
        stroke={palette.borderStrong}
        style={{ strokeWidth: plan?.grid ? (plan.grid.cell ?? 100) * view.scale : 2, strokeLinecap: "butt" }}
      />
      {sites.map(({ name, position: [x, y] }) => (
        <rect key={name} x={view.x(x) - 11} y={view.y(y) - 11} width={22} height={22} rx={6} />
      ))}
      <path d={walks.join("")} stroke={palette.faint} stroke-dasharray="0 5" />
      <path d={arrows.join("")} stroke={palette.textMuted} />
      {groups.map((dots, index) => (
        <path
          key={index}
          d={dots.map((point) => `M${view.toScreen(point)}h0.01`).join("")}
          stroke={entityColor(palette, index + 1)}
          stroke-width={dots.length === 1 ? 2 * RADIUS : dots.length > 20 ? 2 : RADIUS}
        />
      ))}
      {entities.map((entity) => {
        const [x, y] = placeOf(entity);
        return entity.count ? null : (
          <text key={entity.name} x={x} y={y + 3.3}>
            {initial(entity.name)}
          </text>
        );
      })}
    </svg>
  );
}
