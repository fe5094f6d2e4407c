// Passwords that were just made. The server keeps none, so this tab does, until its user clears them or logs out.

import { draw, notify, showFailure } from "./drawing.js";
import { PASSWORDS, recall, remember } from "./storage.js";

const card = document.getElementById("credentials");

const stored = JSON.parse(recall(PASSWORDS, "sessionStorage"));
let accounts = card && stored?.admin === card.dataset.admin ? stored.accounts : [];

async function show(latest) {
  accounts = latest;
  remember(PASSWORDS, latest.length ? JSON.stringify({ admin: card.dataset.admin, accounts }) : null, "sessionStorage");
  if (latest.length) await draw(card, "POST", "/fragments/passwords", latest);
  else notify(card);
}

/** A user's new password takes the place of their old one, which no longer works. */
export async function addPasswords(made) {
  const names = new Set(made.map(({ username }) => username));
  await show([...made, ...accounts.filter(({ username }) => !names.has(username))]);
  card.scrollIntoView({ block: "nearest" });
}

export const clearPasswords = () => show([]);

if (accounts.length) show(accounts).catch((error) => showFailure(card, error));
