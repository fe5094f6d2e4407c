// Drafts and their earlier versions, as the browser stores them.

import { loadWork, recall, remember, saveWork } from "./storage.js";

const GUEST = "guest";
const VERSIONS_OF_EACH_KIND = 10;
const MAX_VERSIONS_LENGTH = 300_000;

/** One text of one person: a program in one language, or their own input. */
export class Draft {
  /** Computers are shared, so each `user` has their own. `scope` is what the text is for, such as a problem. */
  constructor(user, scope, name) {
    this.isGuest = !user;
    // Python's key names no language, since drafts were stored under it before there were others.
    this.key = `draft:${user || GUEST}:${scope}${name === "python" ? "" : `:${name}`}`;
    /** What was typed before logging in, if this draft already had another text. */
    this.fromGuest = user ? this.takeOver(new Draft("", scope, name)) : null;
  }

  read() {
    return loadWork(this.key);
  }

  write(text) {
    if (this.isGuest) remember(`typed:${this.key}`, "yes", "sessionStorage");
    const stored = recall(this.key);
    if (stored !== null && stored !== this.read() && stored !== this.overwritten) {
      this.keep(stored); // this tab could not store its text, and another may have stored one since
      this.overwritten = stored;
    }
    saveWork(this.key, text);
  }

  /** The earlier versions, newest first. Each has `text`, `time` and `isRoutine`. */
  versions() {
    try {
      return JSON.parse(loadWork(`versions:${this.key}`) ?? "[]");
    } catch {
      return [];
    }
  }

  /** Adds an earlier version. Routine ones are counted apart, so that they push out none that was replaced. */
  keep(text, { isRoutine = false, time = Date.now() } = {}) {
    if (!text.trim()) return;
    const earlier = this.versions();
    isRoutine &&= !earlier.some((each) => each.text === text && !each.isRoutine);
    const all = [{ text, time, isRoutine }, ...earlier.filter((each) => each.text !== text)];
    const recent = (routine) => all.filter((each) => each.isRoutine === routine).slice(0, VERSIONS_OF_EACH_KIND);
    let room = MAX_VERSIONS_LENGTH;
    const fitting = [...recent(false), ...recent(true)].filter(
      (each, index) => (room -= each.text.length) >= 0 || index === 0,
    );
    saveWork(`versions:${this.key}`, JSON.stringify(all.filter((each) => fitting.includes(each))));
  }

  /** What a guest typed in this tab follows them in. Returns it if the draft's own text stays in its place. */
  takeOver(guest) {
    if (!recall(`typed:${guest.key}`, "sessionStorage")) return null;
    const [text, versions, own] = [guest.read(), guest.versions(), this.read()];
    remember(`typed:${guest.key}`, null, "sessionStorage");
    for (const key of [guest.key, `versions:${guest.key}`]) saveWork(key, null);
    for (const version of versions.reverse()) this.keep(version.text, { ...version, isRoutine: true });
    if (!text?.trim() || text === own) return null;
    if (own === null) {
      this.write(text);
      return null;
    }
    this.keep(text);
    return text;
  }
}
