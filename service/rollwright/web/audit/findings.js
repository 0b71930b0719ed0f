// The two ways in which an audit ends badly.

/** The log fails a check at entry `seq`. */
export class Flaw extends Error {
  constructor(seq, detail) {
    super(detail);
    this.seq = seq;
  }
}

/** No verdict is possible: the file is no export, or this browser or release cannot check it. */
export class Unverifiable extends Error {}
