import type { Frame } from "#generated/types.js";

const ARRAYS = { Float64Array, Float32Array, Int32Array, Uint8Array };

/** What the header holds in the place of a typed array. */
interface Column {
  array: keyof typeof ARRAYS;
  offset: number;
  length: number;
}

/** The bytes are the columns, then a JSON header that says where each lies, then the header's length. */
export function unpackFrame(bytes: Uint8Array): Frame {
  const { buffer } = bytes.slice();
  const end = buffer.byteLength - 4;
  const start = end - new DataView(buffer).getUint32(end, true);
  const viewColumn = (_key: string, value: Column | null) =>
    value?.array ? new ARRAYS[value.array](buffer, value.offset, value.length) : value;
  return { ...JSON.parse(new TextDecoder().decode(buffer.slice(start, end)), viewColumn), buffer };
}
