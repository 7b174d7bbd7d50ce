// Questions about the catalog that several generators ask.

export const MANAGERS = { aggro: "FB2AggroManager", pseudoSimulation: "FB2PseudoSimulationManager" };

export const NOTICE = "Generated from Aggroscope's table of calls. Do not edit.";

export const ownedBy = (owner, items) => items.filter((item) => item.owner === owner);

export const isOptional = (field) => "default" in field;

/** The names of the structs and enums that these types are made of, each once. */
export function namesUsedBy(catalog, types) {
  const names = new Set();
  const visit = (type) => {
    if (type.of) visit(type.of);
    if (type.kind !== "named" || names.has(type.name)) return;
    names.add(type.name);
    for (const field of catalog.types[type.name].fields ?? []) visit(field.type);
  };
  types.forEach(visit);
  return [...names];
}

export const parameterTypes = (calls) => calls.flatMap((call) => call.params.map((param) => param.type));

export const resultTypes = (calls, properties) => [
  ...calls.map((call) => call.result),
  ...properties.map((property) => property.type),
];
