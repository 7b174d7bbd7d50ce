// The edits behind the canvas's tools. Whether a door can be passed is asked of the engine's own planner.
import assert from "node:assert/strict";
import { test } from "node:test";
import { importPage } from "./page-support.js";
import { engine } from "./support.js";

const edits = await importPage("panels/world/plan/edits.ts");
const cells = await importPage("panels/world/plan/cells.ts");
const { isOn } = await importPage("panels/world/plan/geometry.ts");
const setup = await importPage("panels/world/tools/setup-edits.ts");

const segment = (x1, y1, x2, y2) => [
  [x1, y1],
  [x2, y2],
];
const after = (scenario, ...changes) => changes.reduce((changed, change) => change(changed), scenario);

function pathLength({ plan }, from, to) {
  const simulation = engine.createSimulation({ plan });
  const { reachable, length } = simulation.call("GetPath", [from, to]);
  simulation.dispose();
  return reachable ? length : null;
}

const DOOR = segment(400, 140, 400, 260);
const ROOM = after({}, edits.addRoom(segment(0, 0, 400, 400)), edits.addDoor(DOOR));
const throughDoor = (scenario) => pathLength(scenario, [350, 200], [450, 200]);

test("a door keeps its gap when a room or a wall is drawn over it", () => {
  assert.equal(throughDoor(ROOM), 100);
  assert.equal(throughDoor(after(ROOM, edits.addRoom(segment(400, 0, 800, 400)))), 100);
  assert.equal(throughDoor(after(ROOM, edits.addWall(segment(400, -100, 400, 500)))), 100);
});

test("a door keeps its gap when a wall is dragged past it, or onto it", () => {
  const top = segment(0, 400, 400, 400);
  assert.equal(
    throughDoor(
      after(
        ROOM,
        edits.movePoints((point) => isOn(top, point), [0, -300]),
      ),
    ),
    100,
  );
  const loose = segment(600, 0, 600, 400);
  const onto = edits.movePoints((point) => isOn(loose, point), [-200, 0]);
  assert.equal(throughDoor(after(ROOM, edits.addWall(loose), onto)), 100);
});

test("a wall that would block a doorway is refused, and one beside it is not", () => {
  assert.throws(() => after(ROOM, edits.addWall(segment(0, 200, 400, 200))), /no way through Door1/);
  assert.throws(() => after(ROOM, edits.changeWall(0, { thickness: 80 })), /no way through Door1/);
  assert.equal(throughDoor(after(ROOM, edits.addWall(segment(0, 140, 400, 140)))), 100);
});

test("an edit leaves alone a door on an uncut wall that it does not touch", () => {
  const plan = { walls: [{ points: segment(400, 0, 400, 400) }], doors: [{ name: "Painted", points: DOOR }] };
  const { walls } = after({ plan }, edits.addRoom(segment(-900, 0, -500, 400))).plan;
  assert.deepEqual(walls[0], plan.walls[0]);
});

test("a plan with nothing left in it goes", () => {
  const wall = segment(0, 0, 100, 0);
  assert.deepEqual(after({ title: "T" }, edits.addWall(wall), edits.cutWalls(wall)), { title: "T" });
});

const mapOf = (...rows) => ({ plan: { grid: { rows } } });
/** The middle of a cell. */
const at = (column, row) => [100 * column + 50, -100 * row - 50];
const TWO_ROOMS = mapOf("#######", "#..#..#", "#..#..#", "#..#..#", "#######");

function withDoor(scenario, point) {
  const { grid } = scenario.plan;
  return after(scenario, edits.addDoor(cells.doorwayAt(grid, point, 80), grid));
}

test("a wall of cells is picked up to where it meets another, and deleted", () => {
  const wall = cells.wallOfCellsAt(TWO_ROOMS.plan.grid, [], at(3, 1));
  assert.deepEqual(wall, segment(350, -400, 350, -100));
  assert.equal(after(TWO_ROOMS, edits.clearCells(wall)).plan.grid.rows[2], "#.....#");
  assert.equal(cells.wallOfCellsAt(TWO_ROOMS.plan.grid, [], at(1, 1)), undefined);
});

test("a door goes through a wall of cells, however thick, and slides along it", () => {
  const opened = withDoor(TWO_ROOMS, at(3, 2));
  assert.equal(pathLength(opened, at(2, 2), at(4, 2)), 200);
  const slid = after(opened, edits.slideDoor(opened.plan.doors[0].points, [0, 100], opened.plan.grid));
  assert.deepEqual(slid.plan.grid.rows.slice(1, 4), ["#.....#", "#..#..#", "#..#..#"]);

  const thick = mapOf("#####", "#####", ".....");
  assert.deepEqual(withDoor(thick, at(2, 1)).plan.grid.rows, ["##.##", "##.##", "....."]);
});

test("a wall of cells moves with its door, and the map grows to keep the room shut", () => {
  const opened = withDoor(TWO_ROOMS, at(0, 2));
  const { grid, doors } = opened.plan;
  const wall = cells.wallOfCellsAt(grid, [doors[0].points], at(0, 1));
  const { plan } = after(opened, edits.moveCells(wall, [-100, 0], grid));
  assert.deepEqual(plan.grid, {
    origin: [-100, 0],
    rows: ["########", "#...#..#", "....#..#", "#...#..#", "########"],
  });
  assert.deepEqual(plan.doors[0].points, segment(-50, -300, -50, -200));
});

test("a map that is pasted again keeps the gaps of the doors", () => {
  const opened = withDoor(TWO_ROOMS, at(3, 2));
  assert.deepEqual(
    after(
      opened,
      edits.changePlan(() => ({ grid: TWO_ROOMS.plan.grid })),
    ),
    opened,
  );
});

test("a gesture at step 0 edits the setup only where that has the last word", () => {
  const entities = [{ name: "Mina" }, { name: "Walker", count: 3 }];
  const move = (name, calls) => setup.moveInSetup(name, [5, 6])({ entities, calls });
  assert.deepEqual(move("Mina").entities[0], { name: "Mina", position: [5, 6] });
  assert.notEqual(move("Mina", [{ step: 1, call: "Teleport", args: ["Mina", [0, 0]] }]), null);
  assert.equal(move("Mina", [{ step: 0, call: "Teleport", args: ["mina", [0, 0]] }]), null);
  assert.equal(move("Walker1"), null);
  assert.equal(setup.addToSetup({ name: "Ara" })({ calls: [{ step: 0, call: "Load", args: ["a"] }] }), null);

  const remove = (more) => setup.removeFromSetup("Mina")({ entities, ...more });
  assert.deepEqual(remove({}), { entities: [entities[1]] });
  assert.equal(remove({ objects: [{ name: "Pan", owner: "Mina" }] }), null);
  assert.equal(remove({ files: { "sandbox/a.lua": 'sandbox.entity("Mina")' } }), null);
});
