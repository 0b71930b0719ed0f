// One input for one value. `read()` gives undefined for a value that is left at its default.
// What does not parse is sent as typed, so that the service says what is wrong with it.

import { h } from "../dom.js";
import { worded } from "../words.js";

const NUMBERS = ["integer", "number"];

export const isNumberList = (schema, item) =>
  schema.type === "array" && NUMBERS.includes(item.type);

export function inputFor(schema, value) {
  if (schema.type === "boolean" && typeof schema.default === "boolean")
    return checkbox(schema, value);
  if (schema.type === "boolean") return choice(schema, value, [true, false]);
  if (schema.enum || "const" in schema) return choice(schema, value, schema.enum ?? [schema.const]);
  if (schema.type === "array") return numbers(value);
  return NUMBERS.includes(schema.type) ? number(schema, value) : text(schema, value);
}

const unlessDefault = (schema, value) => (value === schema.default ? undefined : value);

function checkbox(schema, value) {
  const input = h("input", { type: "checkbox", checked: value ?? schema.default });
  return { input, read: () => unlessDefault(schema, input.checked) };
}

function choice(schema, value, options) {
  const values = options.includes(schema.default) ? options : [undefined, ...options];
  const chosen = value ?? schema.default ?? undefined;
  const input = h(
    "select",
    {},
    values.map((option) =>
      h("option", { selected: option === chosen }, option === undefined ? "—" : worded(option)),
    ),
  );
  return { input, read: () => unlessDefault(schema, values[input.selectedIndex]) };
}

function number(schema, value) {
  const input = h("input", {
    type: "number",
    value,
    placeholder: schema.default,
    min: schema.minimum,
    max: schema.maximum,
    step: schema.type === "number" && "any",
    // A phone's number pad has no minus sign.
    inputmode: schema.type === "integer" && schema.minimum >= 0 && "numeric",
  });
  const read = () => {
    if (input.validity.badInput) return "not a number";
    return input.value === "" ? undefined : input.valueAsNumber;
  };
  return { input, read };
}

export function numbersIn(text) {
  const parts = text.split(/[\s,]+/).filter(Boolean);
  return parts.map((part) => (/^[+-]?\d+(\.\d+)?$/.test(part) ? Number(part) : part));
}

function numbers(value) {
  const input = h("input", {
    value: value?.join(", "),
    placeholder: "1, 2, …",
    autocomplete: "off",
  });
  const read = () => {
    const parsed = numbersIn(input.value);
    return parsed.length > 0 ? parsed : undefined;
  };
  return { input, read };
}

function text(schema, value) {
  const type = schema.format === "password" ? "password" : "text";
  const input = h("input", { type, value, placeholder: schema.default, autocomplete: "off" });
  return { input, read: () => input.value || undefined };
}
