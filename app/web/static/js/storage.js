// What the browser remembers: preferences, and the one store of unsaved text. It may refuse to, and the page must work.

import { user } from "./session.js";

const PREFIX = "emberjudge:";
// A longer text could use up the room that everyone at this computer shares.
const MAX_STORED_LENGTH = 1_200_000;

// Where a tab keeps the key to the passwords that it has had made.
export const PASSWORDS = "passwords";

function using(area, act, otherwise) {
  try {
    return act(window[area]);
  } catch {
    return otherwise;
  }
}

export const recall = (key, area = "localStorage") => using(area, (stored) => stored.getItem(PREFIX + key), null);

/** Null forgets. Returns whether it worked. */
export function remember(key, value, area = "localStorage") {
  const write = (stored) => (value === null ? stored.removeItem(PREFIX + key) : stored.setItem(PREFIX + key, value));
  return using(area, write, false) !== false;
}

export function keysUnder(start, area = "localStorage") {
  const keys = using(area, Object.keys, []).filter((key) => key.startsWith(PREFIX + start));
  return keys.map((key) => key.slice(PREFIX.length));
}

/** What the browser refused to store. It is held for as long as this tab lives. */
const held = new Map(keysUnder("unsaved:", "sessionStorage").map((key) => [key, recall(key, "sessionStorage")]));

/** One person's text that the server does not have, as JSON values by name. */
export class Unsaved {
  constructor(owner) {
    this.prefix = `unsaved:${owner || "guest"}:`;
  }

  get(name) {
    return JSON.parse(held.get(this.prefix + name) ?? recall(this.prefix + name));
  }

  /** What other tabs see. It differs from `get` while this tab holds a value that was refused. */
  getShared(name) {
    return JSON.parse(recall(this.prefix + name));
  }

  /** Null forgets. Returns whether other tabs will find the value. */
  set(name, value) {
    const [key, json] = [this.prefix + name, value === null ? null : JSON.stringify(value)];
    const isStored = (json ?? "").length <= MAX_STORED_LENGTH && remember(key, json);
    if (isStored || json === null) held.delete(key);
    else held.set(key, json);
    remember(key, held.get(key) ?? null, "sessionStorage");
    return isStored;
  }

  /** The values whose names begin with `start`, each after the rest of its name. */
  under(start) {
    const first = this.prefix + start;
    const keys = new Set([...keysUnder(first), ...held.keys()].filter((key) => key.startsWith(first)));
    return [...keys].map((key) => [key.slice(first.length), this.get(key.slice(this.prefix.length))]);
  }

  /** Whether closing this tab would lose some of it. */
  get isAtRisk() {
    return [...held.keys()].some((key) => key.startsWith(this.prefix));
  }
}

export const unsaved = new Unsaved(user);

/** Makes the browser ask before the page is left while `isNeeded()`. */
export function askBeforeLeaving(isNeeded) {
  addEventListener("beforeunload", (event) => {
    if (!isNeeded()) return;
    event.preventDefault();
    event.returnValue = true; // what older versions of Chrome go by
  });
}

askBeforeLeaving(() => unsaved.isAtRisk);
