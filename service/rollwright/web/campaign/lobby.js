// Away from any campaign: go back to one, or start one.

import { request } from "../api.js";
import { campaignRequest } from "../catalog.js";
import { confirmed, guarded, refusalLine } from "../controls.js";
import { button, h } from "../dom.js";
import { schemaForm } from "../forms/form.js";
import { words } from "../words.js";
import { forget, rememberedSeats, sit } from "./seat.js";

export function lobby() {
  const seats = rememberedSeats();
  return [
    seats.length > 0 && [
      h("h2", {}, "Your campaigns"),
      h("ul", { class: "people" }, seats.map(seatRow)),
    ],
    h("h2", {}, "Start a campaign"),
    h(
      "p",
      { class: "muted" },
      "You become its game master, and invite the others by link. To join one, open the link that you were sent.",
    ),
    creation(),
  ];
}

function seatRow(remembered) {
  const { name, member, token } = remembered;
  const refusal = refusalLine();
  const drop = async () => {
    const warning = "This browser's copy of your token goes. Without your link, you cannot return.";
    if (!(await confirmed({ title: `Forget ${name}?`, warning, verb: "Forget" }))) return;
    forget(token);
    row.remove();
  };
  const row = h(
    "li",
    {},
    h(
      "span",
      {},
      h("bdi", {}, name),
      h("small", {}, h("bdi", {}, member.name), ` · ${words(member.role)}`),
    ),
    button(
      "Sit down",
      guarded(refusal, () => sit(remembered)),
    ),
    button("Forget", drop, { class: "quiet" }),
    refusal,
  );
  return row;
}

function creation() {
  const settings = campaignRequest();
  const admin_key = {
    type: "string",
    format: "password",
    description: "Only if the server asks for it.",
  };
  return schemaForm({
    schema: { ...settings, properties: { ...settings.properties, admin_key } },
    verb: "Create campaign",
    explained: true,
    async submit({ admin_key: token, ...body }) {
      try {
        await sit(await request("v1/campaigns", { body, token }));
      } catch (error) {
        if (error.status === 401)
          error.errors = [
            {
              pointer: "/admin_key",
              detail: "This server needs its admin key to create a campaign.",
            },
          ];
        throw error;
      }
    },
  }).node;
}
