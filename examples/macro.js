// A virtual tabletop's macro. Fill in the seat, and post what roll() returns as plain text.
const seat = { url: "http://127.0.0.1:8000", campaign: "CAMPAIGN_ID", token: "YOUR_TOKEN" };

async function roll(text, actor) {
  const response = await fetch(`${seat.url}/v1/command`, {
    method: "POST",
    headers: { Authorization: `Bearer ${seat.token}`, "Content-Type": "application/json" },
    body: JSON.stringify({ text, roll: { campaign: seat.campaign, actor } }),
  });
  const answer = await response.json();
  return response.ok ? answer.text : answer.detail;
}
