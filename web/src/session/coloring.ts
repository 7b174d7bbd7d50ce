import { entityColor, type Palette } from "../theme/palette.ts";

/** Entities whose names differ only in a closing number count as a crowd from this many on, unless they are bare ids. */
const MIN_CROWD = 12;

/** Who is who by id: a crowd shares one colour, and everyone else has their own. */
export class Coloring {
  /** What each crowd's names begin with, and the id of one of its members. */
  readonly crowds: { stem: string; member: number }[];
  /** The id whose colour each entity wears. */
  readonly #colorIds: Int32Array;
  readonly #inCrowd: Uint8Array;

  constructor(readonly names: string[]) {
    const families = new Map<string, number[]>();
    names.forEach((name, id) => {
      const stem = name.replace(/\d+$/, "");
      if (!families.get(stem)?.push(id)) families.set(stem, [id]);
    });
    this.#colorIds = Int32Array.from(names.keys());
    this.#inCrowd = new Uint8Array(names.length);
    const crowds = [...families].filter(([stem, ids]) => stem !== "#" && ids.length >= MIN_CROWD);
    this.crowds = crowds.map(([stem, [member]]) => ({ stem, member }));
    crowds.forEach(([, ids], crowd) => {
      for (const id of ids) [this.#colorIds[id], this.#inCrowd[id]] = [crowd + 1, 1];
    });
  }

  color(palette: Palette, id: number): string {
    return entityColor(palette, this.#colorIds[id] ?? id);
  }

  inCrowd(id: number): boolean {
    return this.#inCrowd[id] === 1;
  }
}
