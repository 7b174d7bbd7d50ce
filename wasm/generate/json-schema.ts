import type { CallInfo, Catalog, FieldInfo, NamedTypeInfo, TypeInfo } from "../src/types/catalog.ts";
import { fieldsOf, isOptional, NOTICE, namesUsedBy, parameterTypes } from "./catalog.ts";

type Schema = Record<string, unknown>;

const reference = (name: string) => ({ $ref: `#/definitions/${name}` });
const orNull = (schema: Schema) => ({ anyOf: [schema, { type: "null" }] });

function numberSchema({ kind, min, max, positive, time }: TypeInfo & { kind: "integer" | "number" }): Schema {
  const number = { type: kind, minimum: min, maximum: max, exclusiveMinimum: positive ? 0 : undefined };
  return time ? { anyOf: [number, { type: "string", pattern: "^\\d{1,2}:\\d{2}$" }] } : number;
}

const onlyKey = (key: string, list: Schema) => ({
  type: "object",
  properties: { [key]: { type: "array", ...list } },
  required: [key],
  additionalProperties: false,
});

const RANDOM_VALUES = {
  Between: {
    ...onlyKey("between", { minItems: 2, maxItems: 2 }),
    description: "Drawn from the seed, with both ends included.",
  },
  OneOf: { ...onlyKey("oneOf", { minItems: 1 }), description: "Drawn from the seed." },
};

/** A random value may stand for any number, name or flag. */
function schemaOf(type: TypeInfo): Schema {
  const fixed = fixedSchemaOf(type);
  if (type.kind === "integer" || type.kind === "number")
    return { anyOf: [fixed, reference("Between"), reference("OneOf")] };
  return ["boolean", "string", "entity", "point"].includes(type.kind)
    ? { anyOf: [fixed, reference("OneOf")] }
    : fixed;
}

function fixedSchemaOf(type: TypeInfo): Schema {
  switch (type.kind) {
    case "integer":
    case "number":
      return numberSchema(type);
    case "boolean":
      return { type: "boolean" };
    case "string":
      return { type: type.role ? ["string", "null"] : "string" };
    case "entity":
      return { type: ["string", "integer", "null"] };
    case "point":
      return {
        type: type.role ? ["array", "string"] : "array",
        items: schemaOf({ kind: "number" }),
        minItems: 2,
        maxItems: 2,
      };
    case "optional":
      return orNull(schemaOf(type.of));
    case "list":
      return { type: "array", items: schemaOf(type.of) };
    case "named":
      // Draft 7 ignores whatever stands beside a reference, such as a field's description.
      return { allOf: [reference(type.name)] };
    default:
      return {};
  }
}

const fieldSchema = (field: FieldInfo) => ({
  ...schemaOf(field.type),
  description: field.help || undefined,
  default: field.default ?? undefined,
});

/** `narrowed` says more of the fields that the catalog knows only as any value or as text. */
function structSchema(fields: FieldInfo[], narrowed: Record<string, Schema> = {}): Schema {
  return {
    type: "object",
    properties: Object.fromEntries(
      fields.map((field) => [field.name, { ...fieldSchema(field), ...narrowed[field.name] }]),
    ),
    required: fields.filter((field) => !isOptional(field)).map((field) => field.name),
    additionalProperties: false,
  };
}

function definitionOf(type: NamedTypeInfo): Schema {
  if (type.kind === "struct") return structSchema(type.fields);
  const known = { enum: type.values.map((value) => value.name) };
  return type.open
    ? { anyOf: [known, { type: "string" }, reference("OneOf")] }
    : { anyOf: [known, reference("OneOf")] };
}

/** The arguments that one function takes, as a condition on a call. */
function argumentsRule({ name, params }: CallInfo): Schema {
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
export function jsonSchema(catalog: Catalog): Schema {
  const { calls, roots, types } = catalog;
  const used = [...fieldsOf(catalog, roots.scenario).map((field) => field.type), ...parameterTypes(calls)];
  const call = structSchema(fieldsOf(catalog, roots.call), {
    call: { enum: calls.map(({ name }) => name), enumDescriptions: calls.map(({ help }) => help) },
  });
  const scenario = structSchema(fieldsOf(catalog, roots.scenario), {
    calls: { type: "array", items: reference(roots.call) },
    files: { type: "object", additionalProperties: { type: ["string", "array"], items: { type: "string" } } },
    measures: {
      type: "object",
      items: undefined,
      additionalProperties: structSchema(fieldsOf(catalog, "Measure").filter(({ name }) => name !== "name")),
    },
    set: { type: "object" },
    saves: { type: "object", additionalProperties: { type: "object" } },
  });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    $comment: NOTICE,
    title: "Aggroscope scenario",
    allowComments: true,
    allowTrailingCommas: true,
    ...scenario,
    definitions: {
      ...RANDOM_VALUES,
      [roots.call]: { ...call, allOf: calls.map(argumentsRule) },
      ...Object.fromEntries(namesUsedBy(catalog, used).map((name) => [name, definitionOf(types[name])])),
    },
  };
}
