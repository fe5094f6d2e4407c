// Talks to the server, and puts its answers in the page.

const { locale, csrf, offline } = document.body.dataset;

/** Sends files as they are, and any other body as JSON. A failure's message is fit to show. */
export async function send(method, path, body, signal) {
  const url = new URL(path, location.href);
  url.searchParams.set("lang", locale);
  const headers = { "X-CSRF-Token": csrf, "X-Requested-With": "emberjudge" };
  if (body !== undefined && !(body instanceof Blob || body instanceof FormData)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(url, { method, headers, body, signal }).catch(() => null);
  if (response?.ok) return response;
  const failure = await response?.json().catch(() => null);
  throw Object.assign(new Error(failure?.detail ?? offline), { code: failure?.code, status: response?.status });
}

export const fetchText = async (...request) => (await send(...request)).text();
export const fetchJson = async (...request) => (await send(...request)).json();

/** `html` must come from the server's templates, which have escaped what users wrote. */
export function fill(target, html) {
  target.innerHTML = html;
  localiseTimes(target);
}

/** `kind` is error, good or waiting. */
export function notify(target, kind, text) {
  const notice = document.createElement("p");
  notice.className = `notice is-${kind}`;
  notice.setAttribute("role", kind === "error" ? "alert" : "status");
  notice.textContent = text;
  target.replaceChildren(notice);
}

/** Brings the parts marked data-refreshed up to date. If that fails, they stay as they are, and it returns false. */
export async function refresh() {
  const parts = document.querySelectorAll("[data-refreshed]");
  if (!parts.length) return true;
  const html = await fetchText("GET", location.href).catch(() => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of parts) {
    const fresh = page.getElementById(part.id);
    if (!fresh) continue;
    const controls = () => [...part.querySelectorAll("a, button")];
    const focused = controls().indexOf(document.activeElement);
    fill(part, fresh.innerHTML);
    controls()[focused]?.focus({ preventScroll: true });
    part.toggleAttribute("data-refreshed", fresh.hasAttribute("data-refreshed"));
  }
  return Boolean(html);
}

export function localiseTimes(root) {
  const format = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  for (const time of root.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}
