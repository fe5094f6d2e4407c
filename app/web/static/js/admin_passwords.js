// Passwords that this tab has had made. It keeps only a key, from which the server derives them again, until
// its user clears the list or logs out. So none is lost if the page is left before the answer comes.

import { draw, notify, showFailure } from "./drawing.js";
import { fetchJson, pause, RETRY_MS } from "./server.js";
import { PASSWORDS, recall, remember } from "./storage.js";

const LONGEST_IMPORT_MS = 300_000;

const card = document.getElementById("credentials");
const stored = JSON.parse(recall(PASSWORDS, "sessionStorage"));
let state = stored?.admin === card.dataset.admin ? stored : {};

function keep(changes) {
  state = changes ? { ...state, admin: card.dataset.admin, ...changes } : {};
  remember(PASSWORDS, changes && JSON.stringify(state), "sessionStorage");
}

const newKey = () => [...crypto.getRandomValues(new Uint8Array(24))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

export const showPasswords = async () => state.key && draw(card, "POST", "/fragments/passwords", { key: state.key });

/** While a request has had no answer, its passwords may still come. */
async function followUnanswered() {
  while (Date.now() < state.awaitedUntil) {
    await pause(RETRY_MS);
    await showPasswords().catch(() => {}); // the next round tries again
  }
}

/** Sends a request that makes passwords, and shows them. */
export async function makePasswords(path, body) {
  keep({ key: state.key ?? newKey(), awaitedUntil: Date.now() + LONGEST_IMPORT_MS });
  const answer = await fetchJson("POST", path, body, { headers: { "X-Password-Key": state.key } }).catch((error) => {
    if (error.code) keep({ awaitedUntil: 0 });
    followUnanswered();
    throw error;
  });
  keep({ awaitedUntil: 0 });
  await showPasswords();
  card.scrollIntoView({ block: "nearest" });
  return answer;
}

export function clearPasswords() {
  keep(null);
  notify(card);
}

showPasswords().then(followUnanswered, (error) => showFailure(card, error));
