// Distributions as bar charts. A short one is a table of bars; a long one is a histogram.

import { fold, h, svg } from "../dom.js";
import { percent, worded, words } from "../words.js";

const MOST_BARS = 14;
const TAIL = 0.003;

const sum = (rows) => rows.reduce((total, row) => total + row.probability, 0);
const labelOf = (row) =>
  worded(row.value) + (row.or_more ? " or more" : row.or_less ? " or less" : "");

export function oddsCharts(odds) {
  const fields = Object.entries(odds).filter(([, rows]) => rows?.length > 0);
  const isYesOrNo = ([, rows]) => typeof rows[0].value === "boolean";
  const chances = fields
    .filter(isYesOrNo)
    .map(([name, rows]) =>
      bar(words(name), rows.find((row) => row.value) ?? { probability: 0 }, 1),
    );
  return h(
    "div",
    { class: "charts" },
    chances.length > 0 && table("Chances", chances),
    fields.filter((field) => !isYesOrNo(field)).map(([name, rows]) => chart(words(name), rows)),
  );
}

function chart(title, rows) {
  const shown = typeof rows[0].value === "number" ? withTailsJoined(rows) : rows;
  if (shown.length <= MOST_BARS) return bars(title, shown);
  return h(
    "figure",
    { class: "histogram" },
    h("figcaption", {}, title),
    histogram(title, shown),
    fold("As a table", () => bars(title, shown)),
  );
}

/** Each end's unlikely rows become one, so the rows still sum to 1. */
function withTailsJoined(rows) {
  const joined = (ordered, flag) => {
    let [count, chance] = [0, 0];
    while ((chance += ordered[count].probability) < TAIL) count++;
    if (count < 2) return ordered;
    const tail = {
      value: ordered[count - 1].value,
      probability: sum(ordered.slice(0, count)),
      [flag]: true,
    };
    return [tail, ...ordered.slice(count)];
  };
  return joined(joined(rows, "or_less").toReversed(), "or_more").toReversed();
}

const table = (title, rows) =>
  h("table", { class: "bars" }, h("caption", {}, title), h("tbody", {}, rows));

function bars(title, rows) {
  const highest = Math.max(...rows.map((row) => row.probability));
  const scale = typeof rows[0].value === "number" ? highest : 1;
  return table(
    title,
    rows.map((row) => bar(labelOf(row), row, scale)),
  );
}

function bar(label, { probability, exact }, scale) {
  const length = h("span");
  length.style.width = `${(100 * probability) / scale}%`;
  return h(
    "tr",
    { title: exact?.length <= 40 && `Exactly ${exact}` },
    h("th", { scope: "row" }, label),
    h("td", { class: "bar" }, h("div", {}, length)),
    h("td", {}, percent(probability)),
  );
}

function histogram(title, rows) {
  const [first, last] = [rows[0], rows.at(-1)];
  const peak = rows.reduce((best, row) => (row.probability > best.probability ? row : best));
  const summary = `Likeliest: ${labelOf(peak)}, at ${percent(peak.probability)}`;
  const columns = rows.map((row) => {
    const height = (100 * row.probability) / peak.probability;
    const tip = svg("title", {}, `${labelOf(row)}: ${percent(row.probability)}`);
    return svg(
      "rect",
      { x: row.value - first.value + 0.08, y: 100 - height, width: 0.84, height },
      tip,
    );
  });
  const frame = { viewBox: `0 0 ${last.value - first.value + 1} 100`, preserveAspectRatio: "none" };
  return [
    svg("svg", { ...frame, role: "img", "aria-label": `${title}. ${summary}` }, columns),
    h(
      "div",
      { class: "axis" },
      [labelOf(first), summary, labelOf(last)].map((text) => h("span", {}, text)),
    ),
  ];
}
