// An export as people pass it on: gzipped or not, UTF-8 or UTF-16, with any line ending.

import { isObject } from "../json.js";
import { Unverifiable } from "./findings.js";

const MOST_BYTES = 256 * 2 ** 20;
export const ENTRY_FIELDS = ["body", "digest", "hidden", "prev", "seq"];

/** The lines that are not blank: `{number, value, fault}`. */
export async function linesOf(blob) {
  const lines = decoded(await bytesOf(blob))
    .split(/\r\n|\r|\n/)
    .map((text, index) => /[^ \t]/.test(text) && parsed(index + 1, text))
    .filter(Boolean);
  if (lines.length === 0)
    throw new Unverifiable("This is no Rollwright export: the file is empty.");
  const [{ value }] = lines;
  // A damaged entry is still an entry: only a line with little of one is something else.
  if (!isObject(value) || ENTRY_FIELDS.filter((name) => name in value).length < 3) {
    throw new Unverifiable("This is no Rollwright export: its first line is no entry.");
  }
  return lines;
}

async function bytesOf(blob) {
  const [first, second] = new Uint8Array(await blob.slice(0, 2).arrayBuffer());
  const zipped = first === 0x1f && second === 0x8b;
  const reader = (
    zipped ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob.stream()
  ).getReader();
  const damaged = () => {
    throw new Unverifiable(
      zipped ? "The gzip data is damaged or cut short. Copy it again." : "The file cannot be read.",
    );
  };
  const chunks = [];
  for (let size = 0; size <= MOST_BYTES; size += chunks.at(-1).length) {
    const { value, done } = await reader.read().catch(damaged);
    if (done) return new Uint8Array(await new Blob(chunks).arrayBuffer());
    chunks.push(value);
  }
  await reader.cancel();
  throw new Unverifiable(
    "This export is over 256 MiB, too much for a page. Run rollwright verify on it.",
  );
}

function encodingOf([first, second]) {
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return (first === 0xff && second === 0xfe) || second === 0 ? "utf-16le" : "utf-8";
}

function decoded(bytes) {
  try {
    return new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
  } catch {
    throw new Unverifiable("The file is not UTF-8 or UTF-16 text.");
  }
}

function parsed(number, text) {
  try {
    const value = JSON.parse(text);
    return { number, value, fault: ambiguity(text, value) };
  } catch {
    throw new Unverifiable(
      `Line ${number} is not JSON. An export has one whole entry on each line.`,
    );
  }
}

function keysIn(value) {
  if (typeof value !== "object" || value === null) return 0;
  const parts = Object.values(value);
  return parts.reduce(
    (count, part) => count + keysIn(part),
    Array.isArray(value) ? 0 : parts.length,
  );
}

/** JSON that two readers could read in two ways could show what was never signed. */
function ambiguity(text, value) {
  let keys = 0;
  for (const [, colon, number] of text.matchAll(
    /"[^"\\]*(?:\\.[^"\\]*)*"(\s*:)?|(-?\d[\d.eE+-]*)/g,
  )) {
    if (colon) keys++;
    if (number && !(/^-?\d+$/.test(number) && Number.isSafeInteger(Number(number)))) {
      return `It has the number ${number.slice(0, 40)}, but a log holds only integers below 2^53.`;
    }
  }
  return keys === keysIn(value)
    ? null
    : "It has a key twice, so readers may disagree on its value.";
}
