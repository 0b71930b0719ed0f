// A form for a schema, which shows each refusal at its field.

import { guarded, refusalLine } from "../controls.js";
import { fill, h } from "../dom.js";
import { words } from "../words.js";
import { fieldsOf } from "./fields.js";

const pathOf = (pointer) =>
  pointer
    .split("/")
    .slice(1)
    .map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));

/** Beside its field, "combatants.0.wits should be…" reads better as "Wits should be…". */
function withLabel(detail, path) {
  const [dotted, name] = [path.join("."), path.findLast((step) => !/^\d+$/.test(step))];
  return name && detail.startsWith(`${dotted} `)
    ? words(name) + detail.slice(dotted.length)
    : detail;
}

export function schemaForm({ schema, value, verb, submit, explained = false, beside = [] }) {
  let fields = fieldsOf(schema, value);
  const general = refusalLine();
  const node = h(
    "form",
    { novalidate: true, class: explained && "explained" },
    fields.node,
    h("div", { class: "submit" }, general, h("button", { class: "primary" }, verb), beside),
  );

  function clear() {
    for (const line of node.querySelectorAll(".refusal")) fill(line);
    for (const input of node.querySelectorAll("[aria-invalid]"))
      input.removeAttribute("aria-invalid");
  }

  function refuse(error) {
    clear();
    if (!error) return;
    const faults = error.errors?.length ? error.errors : [{ pointer: "", detail: error.message }];
    for (const { pointer, detail } of faults) {
      const line = fields.locate(pathOf(pointer)) ?? general;
      line.append(`${withLabel(detail, pathOf(pointer))} `);
      line.setAttribute("role", "alert");
      line.closest(".field")?.querySelector("input, select").setAttribute("aria-invalid", "true");
      for (let at = line; at !== node; at = at.parentElement)
        if (at.matches("details")) at.open = true;
    }
    node.querySelector(".refusal:not(:empty)").scrollIntoView({ block: "nearest" });
    node.querySelector("[aria-invalid]")?.focus();
  }

  node.addEventListener(
    "submit",
    guarded(refuse, () => submit(fields.read())),
  );
  node.addEventListener("input", clear);
  return {
    node,
    read: () => fields.read(),
    reset(changes = {}) {
      const old = fields;
      fields = fieldsOf(changes.schema ?? schema, value);
      old.node.replaceWith(fields.node);
    },
  };
}
