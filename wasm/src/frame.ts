import type { Frame } from "./types/frame.ts";

const ARRAYS = { f64: Float64Array, f32: Float32Array, i32: Int32Array, u8: Uint8Array };

interface Column {
  table: "entities" | "edges" | "arrivals";
  name: string;
  type: keyof typeof ARRAYS;
  offset: number;
}

/** The bytes are the columns, then a JSON header that says where each lies, then the header's length. */
export function unpackFrame(bytes: Uint8Array): Frame {
  const { buffer } = bytes.slice();
  const end = buffer.byteLength - 4;
  const start = end - new DataView(buffer).getUint32(end, true);
  const { columns, ...frame } = JSON.parse(new TextDecoder().decode(buffer.slice(start, end)));
  for (const { table, name, type, offset } of columns as Column[]) {
    frame[table][name] = new ARRAYS[type](buffer, offset, frame[table].count);
  }
  return { ...frame, buffer };
}
