// Calls the HTTP API. The pages use the same routes as other programs do.

import { facts } from "../ui/dom.js";
import { isFault, reportFault } from "../ui/faults.js";
import { _, language } from "../words.js";

/** @typedef {Partial<api.FileRefusalView> & {detail: string}} RefusalBody It has no code if no reply came. */

export class Refused extends Error {
  /**
   * @param {number} status 0 if the server was not reached.
   * @param {RefusalBody} body @param {number} [retryAfter] Milliseconds, if the server said when to come back.
   */
  constructor(status, body, retryAfter = 0) {
    super(body.detail);
    this.status = status;
    this.body = body;
    this.retryAfter = retryAfter;
  }

  /** Whether the same request may yet succeed. */
  get passing() {
    return this.status === 0 || this.status >= 500 || this.status === 429;
  }
}

/** Returns what to tell a person of a caught error, and reports one that is the page's own. @param {unknown} error */
export function sentenceOf(error) {
  reportFault(error);
  if (isFault(error)) return _("This page has run into an error of its own. Reload it.");
  return /** @type {Error} */ (error).message;
}

/** Returns a random idempotency key. `crypto.randomUUID` is not available over plain HTTP. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Adds `as=tablet` to a path on a tablet's page, so that it acts as the tablet even if someone is logged in.
 * @param {string} path
 */
export const asWho = (path) => (facts.tablet ? `${path}${path.includes("?") ? "&" : "?"}as=tablet` : path);

/** @template Reply @param {string} path @param {RequestInit} request @returns {Promise<Reply>} */
async function ask(path, request) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), facts.tablet ? 8000 : request.method ? 120_000 : 30_000);
  // Only what the network does counts as no answer. An error in making the request is the page's own.
  const headers = { Accept: "application/json", "Accept-Language": language, ...request.headers };
  const sent = fetch(asWho(`/api/v1${path}`), { ...request, headers, signal: patience.signal });
  const response = await sent.catch(() => null);
  const body = await response?.json().catch(() => undefined);
  clearTimeout(timer);
  if (!response || body === undefined) {
    throw new Refused(response?.status === 413 ? 413 : 0, { detail: _("The server did not answer.") });
  }
  if (!response.ok) throw new Refused(response.status, body, 1000 * Number(response.headers.get("Retry-After")));
  return body;
}

/** @returns {Record<string, string>} */
function credentials() {
  if (facts.welcome) return { "X-Welcome-Code": facts.welcome };
  const cookie = document.cookie.split("; ").find((pair) => pair.startsWith(`${facts.csrf_cookie}=`));
  return { "X-CSRFToken": cookie?.split("=")[1] ?? "" };
}

/**
 * @template {keyof api.Reads} Path
 * @param {Path} path @param {Json} [query] Blank values are left out. @returns {Promise<api.Reads[Path]>}
 */
export function get(path, query = {}) {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""));
  return ask(String(given) ? `${path}?${given}` : path, {});
}

/**
 * @template {keyof api.Posts} Path
 * @param {Path} path @param {object} body @param {string} key @returns {Promise<api.Posts[Path]>}
 */
export function send(path, body, key) {
  const headers = { "Content-Type": "application/json", "Idempotency-Key": key, ...credentials() };
  return ask(path, { method: "POST", headers, body: JSON.stringify(body) });
}

/** @type {Map<string, Promise<unknown>>} */
const inFlight = new Map();

/**
 * Posts a request. If the same request is already in flight, this shares its reply.
 * @template {keyof api.Posts} Path
 * @param {Path} path @param {object} [body]
 */
export function post(path, body = {}) {
  const request = JSON.stringify([path, body]);
  const reply = inFlight.get(request) ?? persist(path, body).finally(() => inFlight.delete(request));
  inFlight.set(request, reply);
  return /** @type {Promise<api.Posts[Path]>} */ (reply);
}

/**
 * Posts a request and retries it under the same key, so that a lost reply cannot make it happen twice.
 * @param {keyof api.Posts} path @param {object} body
 */
async function persist(path, body) {
  const key = newKey();
  for (let tries = 1; ; tries++) {
    try {
      return await send(path, body, key);
    } catch (error) {
      if (!(error instanceof Refused) || !error.passing) throw error;
      if (tries === 4) {
        if (!error.status) error.message += ` ${_("It may have been done, so check before you repeat it.")}`;
        throw error;
      }
      await pause(400 * tries);
    }
  }
}

/**
 * @template {keyof api.Posts} Path
 * @param {Path} path @param {Blob} file @param {Record<string, string | null>} fields
 * @returns {Promise<api.Posts[Path]>}
 */
export function upload(path, file, fields) {
  const body = new FormData();
  body.set("file", file, "upload");
  for (const [name, value] of Object.entries(fields)) if (value != null) body.set(name, value);
  return ask(path, { method: "POST", headers: credentials(), body });
}
