// A form for any game's options, drawn from their JSON Schema. A field left empty keeps its default.

import { bound, field, select } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { capitalized } from "../lib/words.js";

function resolved(schema, root) {
  const { $ref, anyOf, ...own } = schema;
  const inner = $ref ? root.$defs[$ref.split("/").at(-1)] : anyOf?.find((choice) => choice.type !== "null");
  return inner ? { ...resolved(inner, root), ...own } : own;
}

function fieldsOf(schema, root) {
  return Object.entries(schema.properties ?? {}).map(([name, part]) => [name, resolved(part, root)]);
}

export function optionFields(schema, typed, root = schema) {
  return fieldsOf(schema, root).map(([name, part]) => {
    const hint = part.description?.replaceAll("`", "");
    if (!part.properties) return field(capitalized(name), control(part, bound(typed, name)), hint);
    typed[name] ??= {};
    return h(
      "details.wide",
      h("summary", capitalized(name)),
      h("small", hint),
      h("div.fields", optionFields(part, typed[name], root)),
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
