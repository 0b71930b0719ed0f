// Dice as they fell, grouped by what they were rolled for.

import { h } from "../dom.js";
import { words } from "../words.js";

const MOST_SHOWN = 60;

function groupsOf({ operation, input, dice, result }) {
  // An expression's result marks what became of each die.
  if (operation === "dice/roll" && result) {
    const terms = result.terms.filter((term) => term.dice.length > 0);
    return terms.map((term) => ({ caption: term.notation, dice: term.dice }));
  }
  const groups = [];
  for (const die of dice) {
    const [purpose, index] = die.purpose.split(":");
    const caption = words(purpose) + (/^\d+$/.test(index) ? ` ${Number(index) + 1}` : "");
    if (groups.at(-1)?.caption !== caption) groups.push({ caption, dice: [] });
    // Anywhere but in a plain pool, modifiers move the difficulty, and only the text knows where to.
    const isHit =
      operation === "storyteller/dice-pool" && die.face >= Math.min(10, input.difficulty);
    groups.at(-1).dice.push({ ...die, marks: isHit ? ["success"] : [] });
  }
  return groups;
}

function drawDie({ sides, face, marks }) {
  const told = marks.filter((mark) => mark !== "kept");
  const label = [`d${sides}: ${face}`, ...told].join(", ");
  const classes = [
    "die",
    `d${sides}`,
    face === 1 && "lowest",
    face === sides && "highest",
    ...told,
  ];
  return h(
    "span",
    { class: classes.filter(Boolean).join(" "), role: "img", "aria-label": label, title: label },
    face,
  );
}

export function drawDice(ruling) {
  if (!ruling.dice?.length) return null;
  return h(
    "div",
    { class: "tray" },
    groupsOf(ruling).map(({ caption, dice }) =>
      h(
        "figure",
        {},
        h("figcaption", {}, caption),
        h(
          "div",
          { class: "dice" },
          dice.slice(0, MOST_SHOWN).map(drawDie),
          dice.length > MOST_SHOWN &&
            h("span", { class: "muted" }, `and ${dice.length - MOST_SHOWN} more`),
        ),
      ),
    ),
  );
}
