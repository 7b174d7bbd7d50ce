import { isOptional, NOTICE, namesUsedBy, parameterTypes } from "./catalog.js";

const reference = (name) => ({ $ref: `#/definitions/${name}` });
const orNull = (schema) => ({ anyOf: [schema, { type: "null" }] });

function numberSchema({ kind, min, max, positive, time }) {
  const number = { type: kind, minimum: min, maximum: max, exclusiveMinimum: positive ? 0 : undefined };
  return time ? { anyOf: [number, { type: "string", pattern: "^\\d{1,2}:\\d{2}$" }] } : number;
}

function schemaOf(type) {
  switch (type.kind) {
    case "any":
      return {};
    case "boolean":
      return { type: "boolean" };
    case "string":
      return { type: type.role ? ["string", "null"] : "string" };
    case "entity":
      return { type: ["string", "integer", "null"] };
    case "point":
      return { type: "array", items: { type: "number" }, minItems: 2, maxItems: 2 };
    case "optional":
      return orNull(schemaOf(type.of));
    case "list":
      return { type: "array", items: schemaOf(type.of) };
    case "named":
      // Draft 7 ignores whatever stands beside a reference, such as a field's description.
      return { allOf: [reference(type.name)] };
    default:
      return numberSchema(type);
  }
}

const fieldSchema = (field) => ({
  ...schemaOf(field.type),
  description: field.help || undefined,
  default: field.default ?? undefined,
});

function definitionOf({ values, open, fields }) {
  if (values) {
    const known = { enum: values.map((value) => value.name) };
    return open ? { anyOf: [known, { type: "string" }] } : known;
  }
  return {
    type: "object",
    properties: Object.fromEntries(fields.map((field) => [field.name, fieldSchema(field)])),
    required: fields.filter((field) => !isOptional(field)).map((field) => field.name),
    additionalProperties: false,
  };
}

/** The arguments that one function takes, as a condition on a call. */
function argumentsRule({ name, params }) {
  const least = params.filter((param) => !isOptional(param)).length;
  const items = params.map((param) => ({ title: param.name, ...fieldSchema(param) }));
  const args = {
    type: "array",
    minItems: least,
    maxItems: params.length,
    items: items.length ? items : undefined,
  };
  return {
    if: { properties: { call: { const: name } }, required: ["call"] },
    // biome-ignore lint/suspicious/noThenProperty: it is a keyword of JSON Schema
    then: { properties: { args }, required: least > 0 ? ["args"] : [] },
  };
}

/** It describes the clean form. The reader takes more, such as any letter case. */
export function jsonSchema(catalog) {
  const { calls, roots, types } = catalog;
  const used = [...types[roots.scenario].fields.map((field) => field.type), ...parameterTypes(calls)];
  const definitions = Object.fromEntries(
    [roots.call, ...namesUsedBy(catalog, used)].map((name) => [name, definitionOf(types[name])]),
  );

  const call = definitions[roots.call];
  call.allOf = calls.map(argumentsRule);
  Object.assign(call.properties.call, {
    enum: calls.map(({ name }) => name),
    enumDescriptions: calls.map(({ help }) => help),
  });

  const scenario = definitionOf(types[roots.scenario]);
  const text = { type: ["string", "array"], items: { type: "string" } };
  Object.assign(scenario.properties.calls, { type: "array", items: reference(roots.call) });
  Object.assign(scenario.properties.files, { type: "object", additionalProperties: text });
  Object.assign(scenario.properties.saves, { type: "object", additionalProperties: { type: "object" } });

  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    $comment: NOTICE,
    title: "Aggroscope scenario",
    allowComments: true,
    allowTrailingCommas: true,
    ...scenario,
    definitions,
  };
}
