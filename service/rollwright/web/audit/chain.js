// The chain: entries in order, each vouched for by the next, and the last by a signature.

import { isObject } from "../json.js";
import { campaignIdOf, digestOf, hashOf, isHash, isSigned } from "./crypto.js";
import { Flaw, Unverifiable } from "./findings.js";
import { ENTRY_FIELDS } from "./reading.js";

const RECEIPT_FIELDS = ["campaign", "hash", "seq", "signature"];

const hasExactly = (value, fields) =>
  isObject(value) &&
  Object.keys(value).length === fields.length &&
  fields.every((name) => name in value);
const isReceiptLine = ({ value }) => isObject(value) && "receipt" in value && !("seq" in value);

function misshapen(entry) {
  if (!hasExactly(entry, ENTRY_FIELDS))
    return `An entry has exactly the fields ${ENTRY_FIELDS.join(", ")}.`;
  const { seq, prev, hidden, digest, body } = entry;
  const isTyped =
    Number.isInteger(seq) &&
    seq > 0 &&
    typeof hidden === "boolean" &&
    typeof prev === "string" &&
    typeof digest === "string" &&
    (body === null || isObject(body));
  return isTyped ? null : "One of its fields is of the wrong type.";
}

export class Chain {
  /** The entries that have taken their place so far. */
  entries = [];
  campaign = null;
  #head = "0".repeat(64);

  /** Throws the first flaw. `expected` is the id that the auditor knows, if any. */
  async check(lines, expected, onEntry) {
    const end = lines.findIndex(isReceiptLine);
    for (const [index, line] of (end < 0 ? lines : lines.slice(0, end)).entries()) {
      await this.#add(line, lines[index + 1]?.value, expected);
      await onEntry();
    }
    await this.#close(lines[end]);
    const stray = lines[end + 1];
    if (stray)
      throw new Flaw(this.entries.length + 1, `Line ${stray.number} follows the final receipt.`);
  }

  async #add({ number, value: entry, fault }, next, expected) {
    const due = this.entries.length + 1;
    const why = fault ?? misshapen(entry);
    if (why) throw new Flaw(due, `Line ${number} is no proper entry. ${why}`);
    if (entry.seq !== due) {
      const isRepeat = entry.seq < due && entry.prev !== this.#head;
      const detail = `It is ${isRepeat ? "repeated" : "missing"} or out of order: line ${number} holds entry ${entry.seq}.`;
      throw new Flaw(isRepeat ? entry.seq : due, detail);
    }
    if (entry.body && (await digestOf(entry.body)) !== entry.digest) {
      throw new Flaw(due, "Its body does not match its digest: it was changed after logging.");
    }
    if (due === 1) await this.#open(entry, expected);
    if (entry.prev !== this.#head) {
      // Either end may have broken the link. Only the link after it tells which.
      const mended = await hashOf(this.campaign, { ...entry, prev: this.#head });
      if (due === 1 || mended === (next?.prev ?? next?.receipt?.hash)) {
        throw new Flaw(due, "Its prev was changed after logging.");
      }
      throw new Flaw(
        due - 1,
        `It is not the entry that entry ${due} was chained to. It was changed, or the log up to it was.`,
      );
    }
    this.#head = await hashOf(this.campaign, entry);
    this.entries.push(entry);
  }

  async #open({ body }, expected) {
    if (body?.format > 1)
      throw new Unverifiable(
        `This log is in audit format ${body.format}, which needs a newer release.`,
      );
    if (!isHash(body?.public_key))
      throw new Flaw(1, "It holds no public key, so nothing in the log can be checked.");
    this.campaign = await campaignIdOf(body.public_key);
    if (expected && expected !== this.campaign) {
      throw new Flaw(1, `Its key is that of campaign ${this.campaign}, not of ${expected}.`);
    }
  }

  async #close(line) {
    const last = this.entries.length;
    const receipt = line?.value.receipt;
    const isSound =
      line &&
      !line.fault &&
      hasExactly(line.value, ["receipt"]) &&
      hasExactly(receipt, RECEIPT_FIELDS) &&
      Number.isInteger(receipt.seq) &&
      typeof receipt.signature === "string" &&
      /^[0-9a-f]{128}$/.test(receipt.signature);
    if (!isSound) {
      throw new Flaw(
        Math.max(1, last),
        `The export ends here with ${line ? "a malformed" : "no"} receipt: it may be cut short or forged.`,
      );
    }
    if (
      receipt.campaign !== this.campaign ||
      !(await isSigned(receipt, this.entries[0].body.public_key))
    ) {
      throw new Flaw(last, "The final receipt was not signed by this campaign's key.");
    }
    if (receipt.seq !== last) {
      const state = receipt.seq > last ? "missing" : "unsigned";
      throw new Flaw(
        Math.min(last, receipt.seq) + 1,
        `It is ${state}: the final receipt is for entry ${receipt.seq}.`,
      );
    }
    if (receipt.hash !== this.#head) {
      throw new Flaw(
        last,
        "The final receipt signs another log: this entry or an earlier one differs.",
      );
    }
  }
}
