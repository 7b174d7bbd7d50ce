import type { Plan } from "aggroscope/managers";

export type Pixel = { x: number; y: number };

// Phaser counts pixels with y down. The managers count centimetres, and the inspector draws y up.
export const CM_PER_PIXEL = 2;
export const toWorld = ({ x, y }: Pixel): [number, number] => [x * CM_PER_PIXEL, -y * CM_PER_PIXEL];
export const toPixel = ([x, y]: number[]): Pixel => ({ x: x / CM_PER_PIXEL, y: -y / CM_PER_PIXEL });

export const CELL = 20;
export const ROWS = [
  "####################################",
  "#..........#............#..........#",
  "#..$.......#..$......$..#.......$..#",
  "#..........#............#..........#",
  "#....................1.............#",
  "#..................................#",
  "#..........#....####....#....2.....#",
  "#..........#....####....#..........#",
  "####...#####....####....#####...####",
  "#..........#............#..........#",
  "#..........#............#..........#",
  "#..................................#",
  "#..P...............................#",
  "#..........#...3........#..........#",
  "#..........#.......$....#.......$..#",
  "#..........#............#..........#",
  "####################################",
];

/** The middle of each cell that has this character. */
export function cellsOf(character: string): Pixel[] {
  return ROWS.flatMap((row, y) =>
    [...row].flatMap((cell, x) => (cell === character ? [{ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL }] : [])),
  );
}

/** The planner takes only the walls. */
export const PLAN: Plan = {
  radius: 22,
  grid: { cell: CELL * CM_PER_PIXEL, rows: ROWS.map((row) => row.replace(/[^#]/g, ".")) },
};
