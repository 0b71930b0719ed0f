// One card on the table: a ruling, logged or not, or any other entry of the log.

import { entryLink } from "../campaign/links.js";
import { nameOf } from "../campaign/roster.js";
import { ask, isGameMaster, seat } from "../campaign/seat.js";
import { operations } from "../catalog.js";
import { confirmed, guarded, handOver, refusalLine } from "../controls.js";
import { button, download, h } from "../dom.js";
import { carries, followUps } from "../rulings/next-steps.js";
import { drawDetails, drawRuling } from "../rulings/ruling.js";
import { words } from "../words.js";

const tag = (text) => h("span", { class: "tag" }, text);
const bdi = (text) => h("bdi", {}, text);

function titleOf({ operation: name, odds }) {
  const operation = operations.get(name);
  if (!operation) return words(name);
  const title =
    operation.game === "dice" ? "Dice" : `${operation.gameTitle} · ${words(operation.verb)}`;
  return odds ? `${title} · Odds` : title;
}

function stamp({ seq, time }) {
  const moment = time && new Date(time);
  const share = (event) => {
    event.preventDefault();
    handOver(`Entry ${seq}`, "It opens for anyone who may read this log, and holds no token.", {
      Link: entryLink(seq),
    });
  };
  return h(
    "span",
    { class: "stamp" },
    moment &&
      h(
        "time",
        { datetime: time, title: moment.toLocaleString() },
        moment.toLocaleTimeString([], { timeStyle: "short" }),
      ),
    h(
      "a",
      { href: entryLink(seq), "aria-label": `Link to entry ${seq}`, onclick: share },
      `#${seq}`,
    ),
  );
}

function shell(item, kind, ...content) {
  const classes = [
    "card",
    kind,
    item.voidedBy && "void",
    item.followedBy && "replaced",
    item.secret && "secret",
  ];
  return h(
    "article",
    { class: classes.filter(Boolean).join(" "), "data-seq": item.seq, tabindex: "-1" },
    content,
  );
}

/** `item` is an answer, or an entry with its body spread in. `follow` makes a follow-up of it. */
export function drawCard(item, follow) {
  if (item.operation) return rulingCard(item, follow);
  const line = item.kind
    ? [item.text, item.note && [" ", h("q", {}, bdi(item.note))]]
    : [
        "A hidden roll. Only a game master sees it. ",
        item.voidedBy && tag(`Voided by #${item.voidedBy}`),
      ];
  return shell(item, "event", h("p", {}, line), stamp(item));
}

function rulingCard(item, follow) {
  const refusal = refusalLine();
  const stands = !item.voidedBy && !item.followedBy;
  const quiet = ([label, work]) => button(label, guarded(refusal, work), { class: "quiet" });
  const steps = stands
    ? [
        ...followUps(item).map((step) =>
          button(
            step.label,
            guarded(refusal, () => follow(item, step)),
          ),
        ),
        ...carries(item).map(({ label, open }) => button(label, open)),
      ]
    : [];
  return shell(
    item,
    "ruling",
    h(
      "div",
      { class: "byline" },
      h(
        "h2",
        {},
        item.seq && rollerOf(item),
        h("span", { class: item.seq && "muted" }, titleOf(item)),
        tagsOf(item).map(tag),
      ),
      item.seq ? stamp(item) : item.command && h("code", { class: "stamp" }, item.command),
    ),
    item.label && h("p", { class: "label" }, bdi(item.label)),
    drawRuling(item),
    steps.length > 0 && h("div", { class: "row steps" }, steps),
    h("div", { class: "chores" }, drawDetails(item), item.seq && chores(item).map(quiet)),
    refusal,
  );
}

/** The actor is only a claim, so the member who made it is always named too. */
function rollerOf({ actor, member, on_behalf_of }) {
  const roller = [bdi(nameOf(member)), on_behalf_of && [" for ", bdi(on_behalf_of)]];
  return h(
    "span",
    { class: "roller" },
    actor ? [bdi(actor), " ", h("small", {}, "(", roller, ")")] : roller,
  );
}

function tagsOf(item) {
  return [
    !item.seq && seat.campaign && "Not logged",
    item.secret && "Hidden",
    item.hidden && !item.secret && (item.shownBy ? `Shown by #${item.shownBy}` : "Was hidden"),
    item.source === "supplied" && "Own dice",
    item.aborted && "Aborted",
    item.action && `Action ${item.action}`,
    item.parent && `Follows #${item.parent}`,
    item.refers_to && `Answers #${item.refers_to}`,
    item.followedBy && (item.seq ? `Replaced by #${item.followedBy}` : "Replaced"),
    item.voidedBy && `Voided by #${item.voidedBy}`,
  ].filter(Boolean);
}

function chores({ seq, secret, voidedBy }) {
  const note = (deed, warning) => async () => {
    const verb = words(deed);
    const answer = await confirmed({
      title: `${verb} roll ${seq}?`,
      warning,
      verb,
      prompt: "Why (optional)",
    });
    if (answer) await ask("/notes", { body: { subject: seq, text: answer.text, [deed]: true } });
  };
  const saveReceipt = async () => {
    const { receipt } = await ask(`/entries/${seq}`);
    download(`receipt-${receipt.campaign.slice(0, 8)}-${seq}.json`, JSON.stringify(receipt));
  };
  return [
    ["Receipt", saveReceipt],
    isGameMaster() &&
      secret && ["Show", note("show", "Every reader will see this roll, for good.")],
    isGameMaster() &&
      !voidedBy && ["Void", note("void", "The roll stays in the log, marked as set aside.")],
  ].filter(Boolean);
}
