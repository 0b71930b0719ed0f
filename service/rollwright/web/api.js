// Requests to the service. Paths are relative, so the page also works under a proxy's prefix.

const ATTEMPTS = 4;

/** A problem document. Status 0 means that no answer came. */
export class Refusal extends Error {
  constructor({ status = 0, detail, errors = [], retry_after = null }) {
    super(detail);
    Object.assign(this, { status, errors, retryAfter: retry_after });
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return [0, 429, 502, 503, 504].includes(this.status);
  }
}

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** The response, if it is a success. */
export async function send(path, { method, body, token, headers = {}, signal } = {}) {
  const request = new Request(path, {
    method: method ?? (body ? "POST" : "GET"),
    body: body && JSON.stringify(body),
    headers: {
      ...(body && { "Content-Type": "application/json" }),
      ...(token && { Authorization: `Bearer ${token}` }),
      ...headers,
    },
    signal,
  });
  const response = await fetch(request).catch(lost);
  if (response.ok) return response;
  const problem = await response.json().catch(() => null);
  const detail = `The server answered with status ${response.status}.`;
  throw new Refusal({ detail, ...problem, status: response.status });
}

function lost(error) {
  if (error.name === "AbortError") throw error;
  throw new Refusal({ detail: "The server cannot be reached." });
}

/** The answer's JSON. A read, or a request with an idempotency key, is safe to send again. */
export async function request(path, { key, onlyReads = false, ...options } = {}) {
  const repeatable = key || onlyReads || !(options.body || options.method);
  const headers = key ? { "Idempotency-Key": key } : {};
  for (let attempt = 1; ; attempt++) {
    try {
      const response = await send(path, { ...options, headers });
      return response.status === 204 ? null : await response.json().catch(lost);
    } catch (error) {
      if (!(repeatable && error.passing) || attempt === ATTEMPTS) throw error;
      await pause(error.retryAfter ?? attempt / 2);
    }
  }
}
