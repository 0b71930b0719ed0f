// Attack until the target is down. Each answer's target goes into the next call as it is.
import createClient from "openapi-fetch";
import type { components, paths } from "./rollwright.js";

declare const process: { env: Record<string, string | undefined> };

const baseUrl = process.env.ROLLWRIGHT_URL ?? "http://127.0.0.1:8000";
const rollwright = createClient<paths>({ baseUrl });

let target: components["schemas"]["DcAdventuresCharacterInput"] = {
  name: "Bane",
  parry: 8,
  toughness: 9,
};

for (let round = 1; !target.conditions?.includes("incapacitated"); round++) {
  const { data, error } = await rollwright.POST("/v1/dc-adventures/resolve-attack", {
    body: { range: "close", attack_bonus: 10, damage_rank: 10, target, roll: { seed: `${round}` } },
  });
  if (!data?.result) throw new Error(error?.detail ?? "The roll was aborted.");
  console.log(data.text);
  target = data.result.target;
}
console.log(JSON.stringify(target));
