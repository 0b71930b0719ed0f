// Members' names. Entries hold only ids, and only a game master may list the members, so the
// names are read from the entries in which each one joined.

import { inBrowser } from "../storage.js";
import { ask, seat } from "./seat.js";

const rosterOf = (campaign) => inBrowser.get(`roster.${campaign}`, { names: {}, readTo: 0 });

export const nameOf = (member) => rosterOf(seat.campaign.id).names[member] ?? `Member ${member}`;

/** Takes the names in `entries`, and reads on through the log for any that they still need. */
export async function learnNames(entries) {
  const { id } = seat.campaign;
  const roster = rosterOf(id);
  const learn = ({ body }) => body?.kind === "member" && (roster.names[body.subject] = body.name);
  const isStranger = ({ body }) => body?.member && !(body.member in roster.names);
  entries.forEach(learn);
  while (entries.some(isStranger) && seat.campaign?.id === id) {
    const page = await ask(`/entries?after=${roster.readTo}&limit=200`);
    page.entries.forEach(learn);
    if (page.next === null) break;
    roster.readTo = page.next;
  }
  inBrowser.set(`roster.${id}`, { ...roster, names: { ...rosterOf(id).names, ...roster.names } });
}
