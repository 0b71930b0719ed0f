// Any operation's answer, drawn from its `dice`, `result`, `odds` and `text` alone.

import { fold, h } from "../dom.js";
import { counted, worded, words } from "../words.js";
import { drawDice } from "./dice.js";
import { oddsCharts } from "./odds.js";

const TONES = { success: "good", failure: "bad", botch: "bad" };

/** The result fields that a table calls out, and how: `[text, tone]`, or nothing. */
const HEADLINES = {
  pending: (pending) => pending && ["Doubles", "open"],
  outcome: (outcome, { successes }) =>
    !(outcome === "success" && successes > 0) && [worded(outcome), TONES[outcome]],
  success: (success, { pending, hit }) =>
    !pending && hit == null && (success ? ["Success", "good"] : ["Failure", "bad"]),
  hit: (hit) => (hit ? ["Hit", "good"] : ["Miss", "bad"]),
  critical: (critical) => critical && ["Critical", "open"],
  total: (total) => [`Total ${worded(total)}`],
  successes: (count, { outcome }) =>
    count > 0 && [counted(count, "success", "successes"), TONES[outcome]],
  raps: (raps) => raps > 0 && [counted(raps, "RAP")],
  levels: (levels) => levels > 0 && [counted(levels, "health level")],
  harm: (harm) => harm !== "none" && [worded(harm)],
};

function headlines(result) {
  const badges = Object.entries(HEADLINES).map(([name, call]) => {
    const value = result?.[name];
    const [text, tone = ""] =
      (value != null && typeof value !== "object" && call(value, result)) || [];
    return text && h("strong", { class: `badge ${tone}` }, text);
  });
  return badges.some(Boolean) && h("div", { class: "row headlines" }, badges);
}

const isBlank = (value) => value === null || value?.length === 0;

function tree(value) {
  if (typeof value !== "object") return typeof value === "string" ? value : worded(value);
  if (Array.isArray(value)) {
    const isFlat = value.every((item) => typeof item !== "object" || item === null);
    return isFlat
      ? value.join(", ")
      : h(
          "ol",
          {},
          value.map((item) => h("li", {}, item && tree(item))),
        );
  }
  const fields = Object.entries(value).filter(([, part]) => !isBlank(part));
  return h(
    "dl",
    {},
    fields.map(([name, part]) => [h("dt", {}, words(name)), h("dd", {}, tree(part))]),
  );
}

export function drawRuling(ruling) {
  if (ruling.odds) return oddsCharts(ruling.odds);
  const dice = drawDice(ruling);
  const calls = headlines(ruling.result);
  return [
    (dice || calls) && h("div", { class: "outcome" }, dice, calls),
    h("p", { class: "working" }, ruling.text),
  ];
}

export function drawDetails({ input, result, seed }) {
  const content = () => h("div", { class: "tree" }, tree({ result, input, seed: seed ?? null }));
  return input && fold("Details", content, { class: "details" });
}
