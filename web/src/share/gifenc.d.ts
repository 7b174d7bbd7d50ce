/** The part of gifenc that we use. It comes without types. */
declare module "gifenc" {
  type Colors = number[][];
  interface FrameOptions {
    palette?: Colors;
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  export function quantize(rgba: Uint8ClampedArray, maxColors: number): Colors;
  export function applyPalette(rgba: Uint8ClampedArray, palette: Colors): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}
