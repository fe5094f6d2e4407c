// Whose page this is. A browser has one session, and tabs may outlive it.
//
// Each page, as it loads, tells the others who is logged in now, by a cookie: that works when storage is full.
// Pages on the host's other ports can read a cookie, so the CSRF token itself goes by a channel.
// A page is covered while its owner is logged out, and goes on when they are back. It is loaded anew for anyone else,
// and when an exam starts in a lab, so that no tab keeps what the server now refuses.

const COOKIE = `emberjudge_tabs${location.port}`;
const channel = new BroadcastChannel(COOKIE);
const cover = document.getElementById("logged-out");
const own = document.body.dataset;
const loginOf = (token) => token.slice(0, 8);
let { csrf } = own;
let loginTab;

/** The owner's id, which is empty for a guest. */
export const user = own.user ?? "";

function current() {
  const stored = document.cookie.match(`(?:^|; )${COOKIE}=([^;]*)`);
  return stored ? Object.fromEntries(new URLSearchParams(stored[1])) : { user, login: loginOf(csrf) };
}

/** It stays the same until the browser is closed. */
export const visit = current().visit ?? String(Date.now());

export function announce({ user = "", csrf = "", lab = "" }) {
  // biome-ignore lint/suspicious/noDocumentCookie: the newer API needs HTTPS
  document.cookie = `${COOKIE}=${new URLSearchParams({ user, login: loginOf(csrf), lab, visit })}; path=/; samesite=strict`;
  channel.postMessage({ user, csrf });
  check();
}

function check({ data: heard } = {}) {
  const now = current();
  if (now.lab && now.lab !== own.lab && own.user !== undefined) location.reload();
  if (user && heard?.user === user) {
    csrf = heard.csrf;
    for (const field of document.querySelectorAll("[name=csrf]")) field.value = csrf;
  }
  if (now.user === user && (!user || now.login === loginOf(csrf))) {
    loginTab?.close();
    cover.close();
    return;
  }
  if (!cover.open) cover.showModal();
  if (now.user && now.user !== user) location.replace(location.pathname + location.search);
}

/** Resolves to the owner's CSRF token, as soon as they are logged in. */
export async function whenLoggedIn() {
  for (check(); cover.open; check()) await new Promise((resolve) => cover.addEventListener("close", resolve, { once: true }));
  return csrf;
}

/** Takes note that the server no longer accepts the session to which a CSRF `token` belongs. */
export function noteEnded(token) {
  if (current().login === loginOf(token)) announce({});
}

// A page that the server drew without its database cannot say who is logged in.
if (own.user !== undefined) {
  announce(own);
  channel.addEventListener("message", check);
  for (const type of ["focus", "pageshow", "visibilitychange"]) addEventListener(type, check);
  cover.addEventListener("close", check); // Esc must not lift it
  cover.querySelector("button").addEventListener("click", () => (loginTab = open("/login")));
}
