// One request to the server.

const PATIENCE_MS = 8000;

/** A refusal from the server, or its silence. */
export class Refusal extends Error {
  /** @param {{error: string, kind: string, replaced_by?: string}} body */
  constructor({ error, kind, replaced_by = "" }) {
    super(error);
    this.kind = kind;
    /** Where the room is, if it has left the race that was asked for. */
    this.replacedBy = replaced_by;
  }
}

/** @typedef {{secret?: string | null, body?: object, method?: string}} Request With a body, it is a POST. */

/** @param {string} path Under `api/`. @param {Request} [request] @returns {Promise<any>} The answer's JSON. */
export function call(path, request) {
  return ask(path, request, (response) => response.json());
}

/** @param {string} path Under `api/`. @param {Request} request @returns {Promise<Blob>} */
export function fetchFile(path, request) {
  return ask(path, request, (response) => response.blob());
}

/** @template T @param {string} path @param {Request | undefined} request
 * @param {(response: Response) => Promise<T>} read @returns {Promise<T>} */
async function ask(path, request, read) {
  const { secret, body, method = body ? "POST" : "GET" } = request ?? {};
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  let refusal;
  try {
    const headers = new Headers(secret ? { Authorization: `Bearer ${secret}` } : {});
    const response = await fetch(`api/${path}`, { method, headers, body: body && JSON.stringify(body), signal: giveUp.signal });
    if (response.ok) return await read(response);
    refusal = await response.json();
  } catch {
    // Silence, or the page of a proxy or a Wi-Fi portal, says nothing about the race.
  } finally {
    clearTimeout(timer);
  }
  throw new Refusal(refusal?.kind ? refusal : { error: "The server cannot be reached", kind: "unreachable" });
}

/** @param {unknown} error @param {Record<string, string>} wording The page's own words, by kind of refusal.
 * @returns {string} */
export function inWords(error, wording) {
  const message = error instanceof Error ? error.message : String(error);
  return (error instanceof Refusal && wording[error.kind]) || message.replace(/[^.]$/, "$&.");
}
