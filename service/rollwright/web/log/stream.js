// Server-sent events read with `fetch`, since `EventSource` cannot send a token in a header.

import { pause, Refusal } from "../api.js";
import { open } from "../campaign/seat.js";

/** The service sends a keep-alive every 10 s, so this much silence is a dead connection. */
const SILENCE_MS = 30_000;
const LONGEST_WAIT_SECONDS = 10;

/** Awaits `take` with each entry after `last`, until `signal` aborts or the service refuses. */
export async function followLog(last, { take, onLive, signal }) {
  let failures = 0;
  while (!signal.aborted) {
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    let watchdog = setTimeout(hangUp, SILENCE_MS);
    signal.addEventListener("abort", hangUp);
    try {
      const headers = { "Last-Event-ID": last };
      const response = await open("/events", { headers, signal: connection.signal });
      onLive(true);
      for await (const data of eventsOf(response)) {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_MS);
        failures = 0;
        if (!data || signal.aborted) continue;
        const entry = JSON.parse(data);
        await take(entry);
        last = entry.seq;
      }
    } catch (error) {
      const passing =
        error instanceof Refusal
          ? error.passing || error.status >= 500
          : error.name === "AbortError";
      if (!passing) throw error;
    } finally {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", hangUp);
      hangUp();
    }
    if (signal.aborted) return;
    onLive(false);
    await pause(Math.min(LONGEST_WAIT_SECONDS, 0.25 * 2 ** failures++) * (1 + Math.random() / 2));
  }
}

/** Each event's data, which is empty for a keep-alive. A broken connection is just the end. */
async function* eventsOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (;;) {
    const { value, done } = await reader.read().catch(() => ({ done: true }));
    if (done) return;
    const events = (rest + value).split("\n\n");
    rest = events.pop();
    for (const event of events) {
      const lines = event.split("\n").filter((line) => line.startsWith("data:"));
      yield lines.map((line) => line.slice("data:".length)).join("\n");
    }
  }
}
