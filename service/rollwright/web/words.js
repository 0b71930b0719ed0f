// The API's names, as a player reads them.

const CAPITALS = {
  dc: "DC",
  aps: "APs",
  raps: "RAPs",
  gm: "game master",
  v20: "V20",
  kmh: "km/h",
  smg: "SMG",
  str: "STR",
  dex: "DEX",
  int: "INT",
  infl: "INFL",
};

export function words(name) {
  const text = String(name)
    .split(/[_-]/)
    .map((word) => (Object.hasOwn(CAPITALS, word) ? CAPITALS[word] : word))
    .join(" ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** For enum values and numbers. Never for a user's text, which is shown as typed. */
export function worded(value) {
  if (typeof value === "boolean") return value ? "Yes" : "No";
  return typeof value === "number" ? String(value).replace("-", "−") : words(value);
}

export const counted = (count, one, many = `${one}s`) =>
  `${count.toLocaleString("en-US")} ${count === 1 ? one : many}`;

/** Rounding never makes a chance look certain or impossible. */
export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "<0.1%";
  if (chance > 0.999 && chance < 1 - 1e-12) return ">99.9%";
  return `${Math.round(chance * 1000) / 10}%`;
}
