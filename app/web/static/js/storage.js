// What the browser remembers. It may refuse to, and the page must work all the same.

// The key of the passwords that an admin has just made.
export const PASSWORDS = "passwords";

export function recall(key, store = "localStorage") {
  try {
    return window[store].getItem(`emberjudge:${key}`);
  } catch {
    return null;
  }
}

/** Null forgets. Returns whether it worked. */
export function remember(key, value, store = "localStorage") {
  try {
    if (value === null) window[store].removeItem(`emberjudge:${key}`);
    else window[store].setItem(`emberjudge:${key}`, value);
    return true;
  } catch {
    return false;
  }
}

// A longer text could use up the room that all the drafts share.
const MAX_STORED_LENGTH = 1_000_000;
const unstored = new Map();

/** Stores a person's work. What the browser refuses is held for as long as this tab lives. */
export function saveWork(key, text) {
  const isStored = (text ?? "").length <= MAX_STORED_LENGTH && remember(key, text);
  if (isStored || text === null) unstored.delete(key);
  else unstored.set(key, text);
  remember(`unstored:${key}`, unstored.get(key) ?? null, "sessionStorage");
}

export function loadWork(key) {
  const held = unstored.get(key) ?? recall(`unstored:${key}`, "sessionStorage");
  if (held !== null) unstored.set(key, held);
  return held ?? recall(key);
}

/** Whether closing this tab would lose work. */
export const hasUnstoredWork = () => unstored.size > 0;

addEventListener("beforeunload", (event) => {
  if (!hasUnstoredWork()) return;
  event.preventDefault();
  event.returnValue = true; // what older versions of Chrome go by
});
