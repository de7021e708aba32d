// A form for any game's options, drawn from their JSON Schema. A field left empty keeps its default.

import { bound, select, toggle } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { checkedField, fieldError } from "../lib/field-errors.js";
import { change } from "../lib/screen.js";
import { capitalized } from "../lib/words.js";

function resolved(schema, root) {
  const { $ref, anyOf, ...own } = schema;
  const inner = $ref ? root.$defs[$ref.split("/").at(-1)] : anyOf?.find((choice) => choice.type !== "null");
  return inner ? { ...resolved(inner, root), ...own } : own;
}

function fieldsOf(schema, root) {
  return Object.entries(schema.properties ?? {}).map(([name, part]) => [name, resolved(part, root)]);
}

const isSwitch = ([, part]) => part.type === "boolean";

const hintOf = (part) => part.description?.replaceAll("`", "");

function checkbox([name, part], typed) {
  const onchange = (event) => change(typed, { [name]: String(event.target.checked) });
  const checked = (typed[name] ?? String(part.default)) === "true";
  return toggle(capitalized(name), { name, checked, onchange }, hintOf(part));
}

/** Options that are on or off are in plain sight. The others are folded away. */
export function optionForm(schema, typed) {
  const all = fieldsOf(schema, schema);
  const others = all.filter((entry) => !isSwitch(entry));
  return [
    all.filter(isSwitch).map((entry) => checkbox(entry, typed)),
    others.length > 0 &&
      h(
        "details",
        h("summary", "Rule options"),
        fieldError("options"),
        h("div.fields", optionFields(others, typed, schema, "options")),
      ),
  ];
}

function optionFields(fields, typed, root, within) {
  return fields.map(([name, part]) => {
    const [hint, path] = [hintOf(part), `${within}.${name}`];
    if (!part.properties) return checkedField(path, capitalized(name), control(part, bound(typed, name)), hint);
    typed[name] ??= {};
    return h(
      "details.wide",
      h("summary", capitalized(name)),
      h("small", hint),
      fieldError(path),
      h("div.fields", optionFields(fieldsOf(part, root), typed[name], root, path)),
    );
  });
}

function control(schema, props) {
  const choices = schema.type === "boolean" ? [true, false] : schema.enum;
  if (choices) {
    const value = props.value || String(schema.default);
    return select(
      { ...props, value },
      choices.map((choice) => [choice, capitalized(String(choice))]),
    );
  }
  const { minimum: min, maximum: max, maxLength: maxlength } = schema;
  const type = schema.type === "integer" ? "number" : "text";
  return h("input", { ...props, type, min, max, maxlength, placeholder: schema.default });
}

export function optionValues(schema, typed, root = schema) {
  const entries = fieldsOf(schema, root).map(([name, part]) => [name, valueOf(part, typed[name], root)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function valueOf(schema, typed, root) {
  if (!typed) return undefined;
  if (schema.properties) {
    const values = optionValues(schema, typed, root);
    return Object.keys(values).length ? values : undefined;
  }
  if (schema.type === "integer") return Number(typed);
  return schema.type === "boolean" ? typed === "true" : typed;
}
