// What the browser remembers. It may refuse to, and the page must work all the same.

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

/** Each user has their own, since computers are shared. What a guest wrote in this tab follows them in. */
export class Draft {
  constructor(user, problem) {
    const guestKey = `draft:guest:${problem}`;
    this.isGuest = !user;
    this.key = user ? `draft:${user}:${problem}` : guestKey;
    const written = user ? recall(guestKey, "sessionStorage") : null;
    if (written !== null && this.save(written)) {
      remember(guestKey, null);
      remember(guestKey, null, "sessionStorage");
    }
  }

  load() {
    return recall(this.key);
  }

  save(text) {
    if (this.isGuest) remember(this.key, text, "sessionStorage");
    return remember(this.key, text);
  }
}
