import type { Channel } from "./channel.ts";
import { unpackFrame } from "./frame.ts";
import type { Inspector } from "./types/api.ts";

export function inspectorOf(channel: Channel): Inspector {
  return {
    status: () => channel.json("status"),
    hash: () => channel.text("hash"),
    frame: () => unpackFrame(channel.bytes("frame")),
    names: () => channel.json("names"),
    sites: () => channel.json("sites"),
    plan: () => channel.json("plan"),
    doorStates: () => channel.json("doorStates"),
    surroundings: (entity) => channel.json("surroundings", { entity }),
    data: () => channel.json("data"),
    entities: (query) => channel.json("entities", { ...query }),
    details: (entity) => channel.json("details", { entity }),
    graph: (query) => channel.json("graph", { ...query }),
    plot: (entity) => channel.json("plot", { entity }),
    pseudo: (query) => channel.json("pseudo", { ...query }),
    events: (query) => channel.json("events", { ...query }),
    event: (id) => channel.json("event", { id }),
    causes: (id) => channel.json("causes", { id }),
    findings: () => channel.json("findings"),
    verdict: () => channel.json("verdict"),
    reliesOn: () => channel.json("reliesOn"),
    exportEvents: (format, filter) => channel.text("exportEvents", { ...filter, format }),
    marks: (query) => channel.json("marks", { ...query }),
    results: (range) => channel.json("results", { ...range }),
    overrides: () => channel.json("overrides"),
    captionSteps: (from) => channel.json("captionSteps", { from }),
    controlValues: () => channel.json("controlValues"),
    exportSave: (slot) => channel.text("exportSave", { slot }),
  };
}
