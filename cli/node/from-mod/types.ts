// Gives what a mod used the types and numbers that the game's definitions have for it.
import type { Engine } from "../../../wasm/src/index.ts";
import type { Touched } from "./stand-ins.ts";

const USE_OF_TYPE: Record<string, Touched["use"]> = {
  boolean: "boolean",
  integer: "number",
  number: "number",
  string: "text",
  FB1EntityId: "id",
};

function setType(engine: Engine, node: Touched, written: string): void {
  const type = written.replace(/\?$|\s*\|\s*nil$/, "");
  if (Object.hasOwn(USE_OF_TYPE, type) || /^EB\d\w+$/.test(type)) {
    node.use = USE_OF_TYPE[type] ?? "number";
    node.members = undefined;
  } else if (type !== "") {
    node.use ??= "table";
    setMembers(engine, node, type);
  }
}

function setMembers(engine: Engine, node: Touched, type: string): void {
  for (const [name, member] of Object.entries(node.members ?? {})) {
    const known = engine.gameMember(type, name);
    if (typeof known?.number === "number") member.number = known.number;
    else if (known?.isFunction) {
      member.result ??= {};
      setType(engine, member.result, known.type);
    } else if (known) setType(engine, member, known.type);
  }
}

export function applyTypes(engine: Engine, touched: Touched): void {
  for (const [name, node] of Object.entries(touched.members ?? {})) {
    // Every entity here is a Zoi, and calling a struct's class makes one.
    setMembers(engine, node, name === "FB2Entity" ? "FB2Character" : name);
    if (node.result) setMembers(engine, node.result, name);
  }
}
