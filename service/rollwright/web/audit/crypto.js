// Audit format 1's hashes, signatures and dice, on WebCrypto.

import { isObject } from "../json.js";
import { Unverifiable } from "./findings.js";

const WORDS = 2 ** 32;

export const isHash = (value) => typeof value === "string" && /^[0-9a-f]{64}$/.test(value);

const fromHex = (text) => Uint8Array.from(text.match(/../g), (pair) => parseInt(pair, 16));
const toHex = (buffer) =>
  Array.from(new Uint8Array(buffer), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** RFC 8785. Keys are written out in order, since an object would put those like "10" first. */
function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (!isObject(value)) return JSON.stringify(value);
  const pairs = Object.keys(value)
    .sort()
    .map((key) => `${JSON.stringify(key)}:${canonical(value[key])}`);
  return `{${pairs.join(",")}}`;
}

const canon = (value) => new TextEncoder().encode(canonical(value));
const sha256 = async (bytes) => toHex(await crypto.subtle.digest("SHA-256", bytes));

export const digestOf = (value) => sha256(canon(value));
export const commitmentTo = (seed) => sha256(fromHex(seed));
export const campaignIdOf = async (publicKey) => (await sha256(fromHex(publicKey))).slice(0, 32);
export const hashOf = (campaign, { seq, prev, hidden, digest }) =>
  digestOf([campaign, seq, prev, hidden, digest]);

export async function isSigned({ campaign, seq, hash, signature }, publicKey) {
  try {
    const key = await crypto.subtle.importKey("raw", fromHex(publicKey), "Ed25519", false, [
      "verify",
    ]);
    return await crypto.subtle.verify(
      "Ed25519",
      key,
      fromHex(signature),
      canon(["rollwright/1", campaign, seq, hash]),
    );
  } catch (error) {
    if (error.name !== "NotSupportedError") return false;
    throw new Unverifiable(
      "This browser's WebCrypto has no Ed25519, so it cannot check the signature. Use a newer browser, or run rollwright verify on the export.",
    );
  }
}

const hmacKey = (bytes) =>
  crypto.subtle.importKey("raw", bytes, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);

async function* wordsOf(keyBytes) {
  const key = await hmacKey(keyBytes);
  for (let index = 0; ; index++) {
    const counter = new DataView(new ArrayBuffer(4));
    counter.setUint32(0, index);
    const block = new DataView(await crypto.subtle.sign("HMAC", key, counter));
    for (let at = 0; at < block.byteLength; at += 4) yield block.getUint32(at);
  }
}

/** A function that draws the next die of the roll that has this key. */
export function diceFrom(keyBytes) {
  const words = wordsOf(keyBytes);
  return async (sides) => {
    for (;;) {
      const { value } = await words.next();
      if (value < WORDS - (WORDS % sides)) return (value % sides) + 1;
    }
  };
}

export async function campaignDice(seed, campaign, seq, nonce) {
  return diceFrom(
    await crypto.subtle.sign("HMAC", await hmacKey(fromHex(seed)), canon([campaign, seq, nonce])),
  );
}
