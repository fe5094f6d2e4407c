// Talks to the server.

import { noteEnded, whenLoggedIn } from "./session.js";

const { locale, offline } = document.body.dataset;

export const RETRY_MS = 2000;
export const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** An error whose message is fit to show. The server's refusals have a `code` and a `status`. */
export class Failure extends Error {}

function lost() {
  throw new Failure(offline);
}

/** Sends files as they are, and any other body as JSON. If the session has ended, it waits for the next. */
export async function send(method, path, body, { aborter = new AbortController(), timeoutMs, headers: more } = {}) {
  const url = new URL(path, location.href);
  url.searchParams.set("lang", locale);
  const headers = { "X-Requested-With": "emberjudge", ...more };
  if (body !== undefined && !(body instanceof Blob || body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  for (;;) {
    const csrf = (headers["X-CSRF-Token"] = await whenLoggedIn());
    const timer = timeoutMs && setTimeout(() => aborter.abort(), timeoutMs);
    const response = await fetch(url, { method, headers, body, signal: aborter.signal }).catch(lost);
    if (response.ok) return response;
    const { detail = offline, code } = await response.json().catch(() => ({}));
    const { status } = response;
    if (!csrf || (status !== 401 && code !== "csrf_stale")) throw Object.assign(new Failure(detail), { code, status });
    clearTimeout(timer);
    noteEnded(csrf);
  }
}

export const fetchText = async (...request) => (await send(...request)).text().catch(lost);
export const fetchJson = async (...request) => (await send(...request)).json().catch(lost);
