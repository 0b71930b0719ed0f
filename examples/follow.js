// Calls onEntry for each entry after `after`, with no gap or repeat, until the token is refused.
// EventSource cannot send a header, and a token in a URL would end up in logs.
async function follow({ url, campaign, token }, after, onEntry) {
  for (;;) {
    const response = await fetch(`${url}/v1/campaigns/${campaign}/events?after=${after}`, {
      headers: { Authorization: `Bearer ${token}` },
    }).catch(() => null);
    if (response?.ok) {
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      const next = () => reader.read().catch(() => ({ done: true }));
      let unfinished = "";
      for (let chunk = await next(); !chunk.done; chunk = await next()) {
        const lines = (unfinished + chunk.value).split("\n");
        unfinished = lines.pop();
        for (const line of lines.filter((line) => line.startsWith("data:"))) {
          const entry = JSON.parse(line.slice("data:".length));
          after = entry.seq;
          onEntry(entry);
        }
      }
    } else if (response && response.status < 500 && response.status !== 429) {
      throw new Error((await response.json()).detail);
    }
    await new Promise((resume) => setTimeout(resume, 1000));
  }
}
