// What one click can do after a ruling. A ruling's `before` is the one that it followed up.

import { isGameMaster, mayRoll, seat } from "../campaign/seat.js";
import { operations, resolved } from "../catalog.js";
import { draftOf, openForm } from "../forms/panel.js";
import { words } from "../words.js";

const REROLL = "dc-adventures/hero-point-reroll";
const CONTINUE = "dc-heroes/continue";

const gameOf = (ruling) => ruling.operation.split("/")[0];
const isMine = (ruling) => !ruling.seq || ruling.member === seat.campaign.member?.id;

/** The operation and input that a chain of follow-ups began with. */
function origin(ruling) {
  const held = Object.entries(ruling.input.earlier ?? {})
    .map(([field, input]) => ({
      operation: `${gameOf(ruling)}/${field.replaceAll("_", "-")}`,
      input,
    }))
    .find(({ operation, input }) => input && operations.has(operation));
  return held ?? ruling;
}

/** Follow-ups that this seat may make: `{label, operation, fields}`. */
export function followUps(ruling) {
  if (!ruling.result || !operations.get(ruling.operation)?.hasSequel) return [];
  const mayFollow = ruling.seq
    ? isGameMaster() || (mayRoll() && isMine(ruling) && !ruling.hidden)
    : Boolean(ruling.earlier);
  if (!mayFollow) return [];
  if (ruling.result.pending) {
    return [
      { label: "Roll again", operation: CONTINUE, fields: { choice: "roll" } },
      { label: "Stop", operation: CONTINUE, fields: { choice: "stop" } },
    ];
  }
  return gameOf(ruling) === "dc-adventures" ? rerolls(ruling) : [];
}

const diceOfChain = (ruling) => [
  ...(ruling.before ? diceOfChain(ruling.before) : []),
  ...ruling.dice,
];

function rerolls(ruling) {
  const kinds = resolved(operations.get(REROLL).schema.properties.die).enum;
  const spent = ruling.operation === REROLL ? [ruling.input, ...ruling.input.earlier.rerolls] : [];
  const isAttack = origin(ruling).operation.endsWith("-attack");
  const isOwn = (die) => (isAttack ? die === "attack" : die !== "opponent_check");
  return diceOfChain(ruling).flatMap(({ purpose }) => {
    const [die, index] = purpose.split(":");
    const target_index = index && Number(index);
    const isSpent = spent.some(
      (old) => old.die === die && (old.target_index ?? 0) === (target_index ?? 0),
    );
    if (!kinds.includes(die) || isSpent || (ruling.seq && !isGameMaster() && !isOwn(die)))
      return [];
    const label = `Hero point: reroll ${words(die).toLowerCase()}${index ? ` ${target_index + 1}` : ""}`;
    return [{ label, operation: REROLL, fields: { die, target_index } }];
  });
}

/** Forms that the ruling's characters can be carried into: `{label, open}`. */
export function carries(ruling) {
  const { target, attacker, damage, pending } = ruling.result ?? {};
  if (pending || !(target || damage)) return [];
  const [attack, resist] = ["resolve-attack", "resist-damage"].map(
    (verb) => `${gameOf(ruling)}/${verb}`,
  );
  const began = origin(ruling);
  const carry = (name, { house_rules, roll, ...fields }, options) =>
    openForm(name, { ...fields, roll: options });
  if (damage && operations.has(resist)) {
    const fields = { ...damage, target: target ?? began.input.target };
    return [
      { label: "Resist this damage", open: () => carry(resist, fields, { refers_to: ruling.seq }) },
    ];
  }
  if (!operations.has(attack)) return [];
  // My own attack is repeated. From anyone else's ruling, only the target is taken.
  const repeats = isMine(ruling) && began.operation === attack;
  const open = () =>
    carry(attack, { ...(repeats ? { ...began.input, attacker } : draftOf(attack)), target });
  return [{ label: ["Attack ", target.name ?? "this target", " next"].join(""), open }];
}
