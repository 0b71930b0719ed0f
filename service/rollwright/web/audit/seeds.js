// Each line's seeds in turn: committed to once, used, and then disclosed.

import { commitmentTo, isHash } from "./crypto.js";
import { Flaw } from "./findings.js";

export class Seeds {
  /** By line: `{seq, commitment}`. */
  #inUse = {};
  /** Hidden seeds that the service retired, and nobody has disclosed yet. */
  #retired = [];
  #committed = new Set();
  #disclosed = new Map();

  /** A roll is checked against a seed that comes after it, so they are all gathered first. */
  async gather(bodies) {
    for (const { seed, earlier_seeds } of bodies.filter(({ kind }) => kind === "reveal")) {
      for (const text of [seed, earlier_seeds].flat().filter(isHash)) {
        this.#disclosed.set(await commitmentTo(text), text);
      }
    }
  }

  /** The seed that the line now uses, if the log discloses it. */
  of(line) {
    return this.#disclosed.get(this.#inUse[line].commitment);
  }

  commit(seq, line, commitment) {
    if (!isHash(commitment)) throw new Flaw(seq, `It has no commitment to the ${line} seed.`);
    if (this.#committed.has(commitment))
      throw new Flaw(seq, "It commits again to an earlier seed, which may be known.");
    this.#committed.add(commitment);
    this.#inUse[line] = { seq, commitment };
  }

  reveal(seq, { line, seed, commitment, reason, earlier_seeds: earlier = [] }) {
    if (!["open", "hidden"].includes(line) || !Array.isArray(earlier))
      throw new Flaw(seq, "It is no proper reveal.");
    const checkKept = (promise, text) => {
      if (!isHash(text) || this.#disclosed.get(promise.commitment) !== text) {
        throw new Flaw(seq, `It discloses another seed than entry ${promise.seq} committed to.`);
      }
    };
    let owed = [];
    if (seed !== null) {
      checkKept(this.#inUse[line], seed);
      if (line === "hidden") owed = this.#retired.splice(0);
    } else if (line === "hidden" && reason) {
      this.#retired.push(this.#inUse.hidden);
    } else {
      throw new Flaw(seq, "It keeps its seed back, which only the service may, of a hidden seed.");
    }
    if (earlier.length !== owed.length) {
      throw new Flaw(
        seq,
        `Its earlier_seeds must list ${owed.length}, but lists ${earlier.length}.`,
      );
    }
    owed.forEach((promise, index) => checkKept(promise, earlier[index]));
    this.commit(seq, line, commitment);
  }
}
