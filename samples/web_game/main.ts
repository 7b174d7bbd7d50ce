// Phaser moves everyone and keeps them out of walls. The aggro manager decides who is after whom, and for how long.
import "aggroscope/element";
import { type AggroManager, loadManagers } from "aggroscope/managers";
import Phaser from "phaser";
import { CELL, CM_PER_PIXEL, cellsOf, type Pixel, PLAN, ROWS, toPixel, toWorld } from "./level.ts";

/** Game seconds to a real one, so that a minute's decay comes every two seconds. */
const RATE = 30;
const PLAYER = 0;
const HELP = "Take the gold unseen. Click or use the arrow keys; Space shoves a guard.";

const managers = await loadManagers();
const planner = new managers.Planner(PLAN);
const gap = Phaser.Math.Distance.BetweenPoints;

interface Person {
  shape: Phaser.GameObjects.Arc;
  body: Phaser.Physics.Arcade.Body;
  label: Phaser.GameObjects.Text;
  goal?: Pixel | null;
  chase?: { target: number; reach: number };
  goingHome?: boolean;
  stunnedUntil: number;
}

class Heist extends Phaser.Scene {
  /** An id is a place in this list. */
  people: Person[] = [];
  gold: Phaser.GameObjects.Star[] = [];
  seconds = 0;
  caption!: Phaser.GameObjects.Text;
  keys?: Phaser.Types.Input.Keyboard.CursorKeys;

  aggro: AggroManager = new managers.AggroManager(
    {
      now: () => this.seconds,
      locate: (id) => this.people[id] && toWorld(this.people[id].shape),
      conditionOf: (id) => ({ stunned: this.seconds < this.people[id].stunnedUntil }),
      startChase: (source, target, distance) => {
        this.people[source].chase = { target, reach: distance / CM_PER_PIXEL };
      },
      endChase: (source) => {
        const wasChasing = this.people[source].chase !== undefined;
        this.people[source].chase = undefined;
        return wasChasing;
      },
      setWalkBack: (source, point) => {
        Object.assign(this.people[source], { goal: point && toPixel(point), goingHome: point !== null });
      },
      fireArrival: (source) => this.restart(`Guard ${source} caught you. Try again.`),
    },
    {
      settings: {
        DecayPerMinute: 5,
        NearDistance: 150,
        FarDistance: 700,
        OriginLeashDistance: 700,
        OffsetDistance: 45,
      },
    },
  );

  create(): void {
    const walls = this.physics.add.staticGroup(
      cellsOf("#").map(({ x, y }) => this.add.rectangle(x, y, CELL, CELL, 0x475569)),
    );
    this.gold = cellsOf("$").map(({ x, y }) => this.add.star(x, y, 5, 4, 9, 0xfacc15));
    this.people = [..."P123"].map((mark, id) => {
      const [{ x, y }] = cellsOf(mark);
      const shape = this.physics.add.existing(this.add.circle(x, y, 9, id === PLAYER ? 0x4ade80 : 0x60a5fa));
      const body = (shape.body as Phaser.Physics.Arcade.Body).setCircle(9);
      this.physics.add.collider(shape, walls);
      return {
        shape,
        body,
        label: this.add.text(x, y, "", { font: "12px system-ui" }).setOrigin(0.5, 1.7),
        stunnedUntil: 0,
      };
    });
    this.caption = this.add.text(8, ROWS.length * CELL + 2, HELP, { font: "14px system-ui" });

    this.keys = this.input.keyboard?.createCursorKeys();
    this.keys?.space.on("down", () => this.shove());
    this.input.on("pointerdown", ({ x, y }: Pixel) => {
      window.focus();
      this.people[PLAYER].goal = toPixel(planner.nearestFree(toWorld({ x, y })));
    });

    const recorder = new managers.Recorder(this.aggro, {
      source: "Heist",
      rate: RATE,
      plan: PLAN,
      nameOf: (id) => (id === PLAYER ? "You" : `Guard ${id}`),
    });
    for (const id of this.people.keys()) recorder.track(id);
    for (const inspector of document.querySelectorAll("aggroscope-inspector")) inspector.recorder = recorder;
  }

  override update(_time: number, milliseconds: number): void {
    this.seconds += (milliseconds / 1000) * RATE;
    this.aggro.Update();
    this.steerPlayer();
    for (const id of this.people.keys()) if (id !== PLAYER) this.steerGuard(id);
  }

  steerPlayer(): void {
    const player = this.people[PLAYER];
    const { left, right, up, down } = this.keys ?? {};
    const way = new Phaser.Math.Vector2(
      Number(right?.isDown) - Number(left?.isDown),
      Number(down?.isDown) - Number(up?.isDown),
    );
    if (way.length() > 0) {
      player.goal = null;
      player.body.velocity.copy(way.setLength(150));
    } else this.walk(player, player.goal, 150);

    const piece = this.gold.find((one) => one.visible && gap(one, player.shape) < 16);
    if (!piece) return;
    piece.setVisible(false);
    const witnesses = [1, 2, 3].filter((id) =>
      planner.hasLineOfSight(toWorld(this.people[id].shape), toWorld(piece)),
    );
    for (const id of witnesses) this.aggro.AddAggro(id, PLAYER, 50, "ItemStolen");
    this.caption.setText(
      witnesses.length > 0 ? "You were seen. Get far away, and they forget sooner." : "Nobody saw that.",
    );
    if (!this.gold.some((one) => one.visible)) this.restart("You got it all! Play again.");
  }

  steerGuard(id: number): void {
    const guard = this.people[id];
    const { chase, shape } = guard;
    const total = this.aggro.GetTopEntry(id)?.Total;
    guard.label.setText(total ? `${total}` : "").setPosition(shape.x, shape.y);
    shape.setFillStyle(this.seconds < guard.stunnedUntil ? 0x94a3b8 : chase ? 0xf87171 : 0x60a5fa);

    if (chase && gap(shape, this.people[chase.target].shape) <= chase.reach) {
      this.aggro.NotifyChaseArrived(id, chase.target);
      this.aggro.NotifyChaseFinished(id);
    } else if (chase) this.walk(guard, this.people[chase.target].shape, 105);
    else if (total) guard.body.stop();
    else if (!this.walk(guard, guard.goal, 45)) {
      // It is back where its chase began, or at the end of a stroll.
      if (guard.goingHome) this.aggro.forgetWalkBack(id);
      guard.goal = Phaser.Math.RND.pick(cellsOf(".").filter((cell) => gap(cell, shape) < 200));
      guard.goal = toPixel(planner.nearestFree(toWorld(guard.goal)));
    }
  }

  /** Heads for the next corner of the shortest path. Returns whether there is still some way to go. */
  walk({ shape, body }: Person, goal: Pixel | null | undefined, speed: number): boolean {
    const corners = goal ? planner.path(toWorld(shape), toWorld(goal)).points.map(toPixel) : [];
    const next = corners.slice(1).find((corner) => gap(corner, shape) > 4);
    if (next) this.physics.moveToObject(shape, next, speed);
    else body.stop();
    return next !== undefined;
  }

  shove(): void {
    for (const [id, guard] of this.people.entries()) {
      if (id === PLAYER || gap(guard.shape, this.people[PLAYER].shape) > 60) continue;
      guard.stunnedUntil = this.seconds + 2 * RATE;
      this.aggro.wake(id);
      this.aggro.AddAggro(id, PLAYER, 60, "AttackedByOther");
    }
  }

  restart(caption: string): void {
    const [{ x, y }] = cellsOf("P");
    this.people[PLAYER].body.reset(x, y);
    this.people[PLAYER].goal = null;
    for (const piece of this.gold) piece.setVisible(true);
    this.aggro.ClearAggroTargetingMe(PLAYER);
    this.caption.setText(caption);
  }
}

new Phaser.Game({
  type: Phaser.CANVAS,
  scale: {
    parent: "game",
    mode: Phaser.Scale.FIT,
    width: ROWS[0].length * CELL,
    height: (ROWS.length + 1) * CELL,
  },
  backgroundColor: "#0f172a",
  physics: { default: "arcade" },
  audio: { noAudio: true },
  autoFocus: false,
  banner: false,
  scene: Heist,
});
