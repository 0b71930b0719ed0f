// Making a roll: into the campaign's log if this seat may write there, and unlogged otherwise.

import { request } from "./api.js";
import { isGameMaster, mayRoll, onSeatChange, role, seat } from "./campaign/seat.js";
import { byId, fill } from "./dom.js";

/** The key and nonce of each roll that may or may not be logged, by its request. */
const inDoubt = new Map();

// Not `crypto.randomUUID`, which is missing over plain HTTP.
const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(4)), (word) => word.toString(36)).join("");

/** `shared` options come from beside the command box. A follow-up has its parent's instead. */
export async function roll(path, fields, shared = sharedOptions()) {
  if (!mayRoll()) return request(path, { body: fields });
  const options = { campaign: seat.campaign.id, ...shared, ...fields.roll };
  const asked = JSON.stringify([seat.token, path, fields, options]);
  const { key, nonce } = inDoubt.get(asked) ?? { key: randomText(), nonce: randomText() };
  inDoubt.delete(asked);
  try {
    const body = { ...fields, roll: { ...options, ...(!options.faces && { nonce }) } };
    const answer = await request(path, { body, token: seat.token, key });
    if (answer.entry && shared.action) byId("action").value = "";
    return answer;
  } catch (error) {
    if (error.passing) {
      inDoubt.set(asked, { key, nonce });
      error.message += " The roll may be logged. Send it again unchanged: it cannot count twice.";
    }
    throw error;
  }
}

function sharedOptions() {
  const typed = ["actor", "on_behalf_of", "action"]
    .map(byId)
    .filter((input) => input.value && !input.parentElement.hidden)
    .map((input) => [input.id, input.value]);
  return { ...Object.fromEntries(typed), hidden: byId("hidden").checked };
}

export function startRollOptions() {
  onSeatChange((moved) => {
    byId("roll-options").hidden = !mayRoll();
    byId("on_behalf_of").parentElement.hidden = role() !== "bot";
    byId("action").parentElement.hidden = !seat.campaign?.settings.require_action;
    fill(byId("hidden-label"), isGameMaster() ? "Hidden" : "Hidden (blind)");
    if (!moved) return;
    for (const input of byId("roll-options").querySelectorAll("input")) {
      if (input.type === "checkbox") input.checked = false;
      else input.value = "";
    }
  });
}
