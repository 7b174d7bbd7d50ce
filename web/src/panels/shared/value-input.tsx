import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import type { Catalog, FieldInfo, TypeInfo } from "../../../../wasm/src/types/catalog.ts";
import { useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { count } from "../../ui/format.ts";
import { EntityPicker } from "./entity-picker.tsx";
import { isObject, sameJson, withKey } from "./json.ts";
import { hasPicker, NamePicker } from "./pickers.tsx";
import { type Entered, fromText, isPlaceList, toText } from "./typed-text.ts";
import css from "./value-input.css?inline";

const UNFOLDED_FIELDS = 4;
const NUMBER: TypeInfo = { kind: "number" };

export interface ValueProps {
  catalog: Catalog;
  field: FieldInfo;
  value: Entered;
  /** Follows each key. The native `change` event tells when the value is final. */
  onChange(value: Entered): void;
  disabled?: boolean;
  invalid?: boolean;
}

type ControlProps = ValueProps & { id?: string };

const coreOf = (type: TypeInfo): TypeInfo => (type.kind === "optional" ? type.of : type);

function TextControl({ field, value, onChange, id, disabled, invalid }: ControlProps) {
  const type = coreOf(field.type);
  const [typed, setTyped] = useState("");
  const props = {
    id,
    disabled,
    value: sameJson(fromText(type, typed), value) ? typed : toText(type, value),
    placeholder:
      toText(type, field.default) ||
      (type.kind === "any" ? "JSON" : isPlaceList(type) ? "Gate, (100, 250)" : undefined),
  };
  const enter = (text: string) => {
    setTyped(text);
    onChange(fromText(type, text));
  };
  const picker = { ...props, label: field.name, invalid, onChange: enter };
  const role = type.kind === "string" ? type.role : undefined;
  if (type.kind === "entity" || role === "Entity") return <EntityPicker {...picker} />;
  if (role && hasPicker(role)) return <NamePicker {...picker} of={role} />;
  // A phone's number pad has no minus sign.
  const unsigned = (type.kind === "integer" || type.kind === "number") && (type.min ?? -1) >= 0;
  return (
    <input
      {...props}
      type="text"
      class="number"
      inputMode={unsigned ? "decimal" : undefined}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      aria-label={field.name}
      aria-invalid={invalid}
      onInput={(event) => enter(event.currentTarget.value)}
    />
  );
}

function PointControl({ id, field, value, onChange, ...rest }: ControlProps) {
  const [typed, setTyped] = useState<Entered[]>([]);
  // A coordinate that was left blank stays so, until the value is changed from outside, as by an undo.
  const current = sameJson([typed[0] ?? 0, typed[1] ?? 0], value);
  const point = current ? typed : Array.isArray(value) ? value : [];
  const move = (next: Entered[]) => {
    setTyped(next);
    onChange([next[0] ?? 0, next[1] ?? 0]);
  };
  return (
    <div class="point-input">
      {["x", "y"].map((axis, at) => (
        <TextControl
          {...rest}
          key={axis}
          id={at === 0 ? id : undefined}
          field={{ name: `${field.name} ${axis}`, help: "", type: NUMBER, default: axis }}
          value={point[at]}
          onChange={(coordinate) => move(at === 0 ? [coordinate, point[1]] : [point[0], coordinate])}
        />
      ))}
    </div>
  );
}

/** A point, or a site's name if the scenario has sites. */
function PlaceControl(props: ControlProps) {
  const { field, value, onChange, disabled } = props;
  const hasSites = useSession().cursor.sites.value.length > 0;
  const site = typeof value === "string" ? value : "";
  return (
    <div class="place-input">
      {!site && <PointControl {...props} />}
      {(hasSites || site) && (
        <NamePicker
          of="Site"
          label={`${field.name} site`}
          placeholder="or a site"
          value={site}
          disabled={disabled}
          onChange={(name) => onChange(name || [0, 0])}
        />
      )}
    </div>
  );
}

function Control(props: ControlProps) {
  const { id, catalog, field, disabled, onChange } = props;
  const type = coreOf(field.type);
  const shown = props.value ?? field.default;
  const named = type.kind === "named" ? catalog.types[type.name] : undefined;
  // A switch, a list or a picker has no way to show a random value.
  const isRandom = isObject(shown) && ("between" in shown || "oneOf" in shown);
  if (isRandom) return <TextControl {...props} field={{ ...field, type: { kind: "any" } }} />;
  if (type.kind === "point") return type.role ? <PlaceControl {...props} /> : <PointControl {...props} />;
  if (type.kind === "boolean") {
    return (
      <span class="switch">
        <input
          id={id}
          type="checkbox"
          role="switch"
          checked={shown === true}
          aria-checked={shown === true}
          disabled={disabled}
          onChange={(event) => onChange(event.currentTarget.checked)}
        />
      </span>
    );
  }
  if (named?.kind !== "enum") return <TextControl {...props} />;
  return (
    <select id={id} disabled={disabled} onChange={(event) => onChange(event.currentTarget.value)}>
      {named.values.map(({ name }) => (
        <option key={name} selected={name === shown}>
          {name}
        </option>
      ))}
    </select>
  );
}

function StructInput({ fields, field, value, onChange, ...rest }: ValueProps & { fields: FieldInfo[] }) {
  const object = isObject(value) ? value : {};
  const inputs = fields.map((member) => (
    <ValueInput
      {...rest}
      key={member.name}
      field={member}
      value={object[member.name]}
      onChange={(entered) => onChange(withKey(object, member.name, entered))}
    />
  ));
  const folded = inputs.splice(UNFOLDED_FIELDS);
  return (
    <fieldset class="struct-input">
      <legend>{field.name}</legend>
      {inputs}
      {folded.length > 0 && (
        <details>
          <summary>{count(folded.length, "more field")}</summary>
          {folded}
        </details>
      )}
    </fieldset>
  );
}

/** The name, the help and the fitting control for any field of the catalog. `aside` stands by the control. */
export function ValueInput({ aside, ...props }: ValueProps & { aside?: ComponentChildren }) {
  useStyles(css);
  const id = useId();
  const { name, help } = props.field;
  const type = coreOf(props.field.type);
  const named = type.kind === "named" ? props.catalog.types[type.name] : undefined;
  if (named?.kind === "struct") return <StructInput {...props} fields={named.fields} />;
  return (
    <div class="value-input">
      <label for={id}>{name}</label>
      <div class="value-control">
        {aside}
        <Control {...props} id={id} />
      </div>
      {help && <small class="muted">{help}</small>}
    </div>
  );
}
