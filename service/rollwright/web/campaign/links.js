// Links to a seat or an entry. They use the fragment, which a browser never sends to a server.

import { seat } from "./seat.js";

function link(fields) {
  const fragment = new URLSearchParams({ campaign: seat.campaign.id, ...fields });
  return `${location.origin}${location.pathname}#${fragment}`;
}

export const inviteLink = (token) => link({ token });
export const entryLink = (seq) => link({ entry: seq });
export const publicLink = () => link({});

/** What the address asks for, if anything. It is cleared at once, since it may hold a token. */
export function takeLink() {
  const fields = new URLSearchParams(location.hash.slice(1));
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  if (!fields.get("campaign")) return null;
  return { id: fields.get("campaign"), token: fields.get("token"), entry: fields.get("entry") };
}
