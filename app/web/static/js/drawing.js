// Puts the server's HTML in the page. Its templates have escaped what users wrote.

import { whileBusy } from "./clicks.js";
import { Failure, fetchText } from "./server.js";
import { announce, user } from "./session.js";

const SUPERSEDED = "superseded";
const requests = new WeakMap(); // by element: aborts the request that is to fill it
const drawn = new WeakMap(); // by element: its content as it came from the server

/** Fetches HTML into `target`. Resolves to false if the target has been given something else meanwhile.
 * Where both have the same parts, marked with an id and data-part, only those that changed are replaced. */
export async function draw(target, method, path, body, timeoutMs) {
  const aborter = new AbortController();
  requests.get(target)?.abort(SUPERSEDED);
  requests.set(target, aborter);
  const html = await fetchText(method, path, body, { aborter, timeoutMs }).catch((error) => error);
  if (aborter.signal.reason === SUPERSEDED) return false;
  if (html instanceof Error) throw html;
  const isPage = target === document.body;
  const fresh = new DOMParser().parseFromString(isPage ? html : `<body>${html}`, "text/html");
  if (isPage && fresh.body.dataset.user !== user) {
    announce(fresh.body.dataset);
    return false;
  }
  const marked = target.querySelectorAll(isPage ? "[data-refreshed]" : "[id][data-part]");
  const parts = [...marked].map((part) => [part, fresh.getElementById(part.id)]).filter(([, twin]) => twin);
  if (!isPage && !parts.length) swap(target, fresh.body);
  for (const [part, twin] of parts) {
    for (const name in part.dataset) delete part.dataset[name];
    Object.assign(part.dataset, twin.dataset);
    swap(part, twin);
  }
  return true;
}

/** Brings the page's parts that have an id and data-refreshed up to date. Resolves to whether that worked. */
export async function refresh() {
  return !document.querySelector("[data-refreshed]") || draw(document.body, "GET", location.href).catch(() => false);
}

/** Content that has not changed is left alone, with its selection and any button that is being pressed. */
function swap(target, fresh) {
  if ((drawn.get(target) ?? target.innerHTML) === fresh.innerHTML) return;
  drawn.set(target, fresh.innerHTML);
  const controls = () => [...target.querySelectorAll("a, button, input, select, textarea")];
  const [{ id }, focused] = [document.activeElement, controls().indexOf(document.activeElement)];
  target.replaceChildren(...fresh.childNodes);
  localiseTimes(target);
  if (focused >= 0) (id ? (document.getElementById(id) ?? target.closest("[tabindex]")) : controls()[focused])?.focus({ preventScroll: true });
}

/** Drops the answer that `target` waits for, and lets the next one replace all that it holds. */
export function release(target) {
  requests.get(target)?.abort(SUPERSEDED);
  drawn.set(target, "\0");
}

/** Replaces all that `target` holds. `kind` is error, warning, good or waiting. With no text, it is left empty. */
export function notify(target, kind, text) {
  const notice = Object.assign(document.createElement("p"), { className: `notice is-${kind}`, textContent: text });
  notice.setAttribute("role", kind === "error" ? "alert" : "status");
  release(target);
  target.replaceChildren(...(text ? [notice] : []));
}

/** A script's own fault is for the console, and not for a person. */
export function showFailure(output, error) {
  if (!(error instanceof Failure)) console.error(error);
  notify(output, "error", error instanceof Failure ? error.message : document.body.dataset.failed);
  output.scrollIntoView({ block: "nearest" });
}

/** Runs what `control` asks for, one at a time. `output` shows its data-waiting meanwhile, and any failure. */
export function attempt(control, output, action) {
  return whileBusy(control, async () => {
    notify(output, "waiting", control.dataset.waiting);
    const waiting = output.firstChild;
    try {
      await action();
      waiting?.remove();
    } catch (error) {
      showFailure(output, error);
    }
  });
}

export function localiseTimes(root) {
  const format = new Intl.DateTimeFormat(document.body.dataset.locale, { dateStyle: "medium", timeStyle: "short" });
  for (const time of root.querySelectorAll("time")) time.textContent = format.format(new Date(time.dateTime));
}
