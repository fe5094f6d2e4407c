// A learner's drafts, and their earlier versions.

import { user, visit } from "./session.js";
import { Unsaved, unsaved } from "./storage.js";
import "./storage_upgrade.js";

const VERSIONS_OF_EACH_KIND = 10;
const MAX_VERSIONS_LENGTH = 300_000;

/** One text of one person: a program in one language, or their own input. */
export class Draft {
  constructor(name, store = unsaved) {
    Object.assign(this, { name, store });
  }

  /** Its `text` and the `time` of its last change. `fromGuest` is another text, which was typed before logging in. */
  get stored() {
    return this.store.get(`draft/${this.name}`) ?? { text: null, time: -1 };
  }

  write(text, time = Date.now(), fromGuest = undefined) {
    const shared = this.store.getShared(`draft/${this.name}`)?.text;
    // If this tab could not store its text, another may have stored one since.
    if (shared && shared !== this.stored.text && shared !== this.overwritten) this.keep((this.overwritten = shared));
    this.store.set(`draft/${this.name}`, { text, time, fromGuest, visit });
  }

  /** The earlier versions, newest first. Each has `text`, `time` and `isRoutine`. */
  get versions() {
    return this.store.get(`history/${this.name}`) ?? [];
  }

  /** Adds an earlier version. Routine ones are counted apart, so that they push out none that was replaced. */
  keep(text, { isRoutine = false, time = Date.now() } = {}) {
    if (!text.trim()) return;
    const earlier = this.versions;
    isRoutine &&= !earlier.some((each) => each.text === text && !each.isRoutine);
    const all = [{ text, time, isRoutine }, ...earlier.filter((each) => each.text !== text)];
    const recent = (routine) => all.filter((each) => each.isRoutine === routine).slice(0, VERSIONS_OF_EACH_KIND);
    let room = MAX_VERSIONS_LENGTH;
    const fitting = [...recent(false), ...recent(true)].filter(
      (each, index) => (room -= each.text.length) >= 0 || index === 0,
    );
    this.store.set(`history/${this.name}`, all.filter((each) => fitting.includes(each)));
  }
}

/** The drafts whose names begin with `start`, the last changed first. */
export function draftsUnder(start, store = unsaved) {
  const newestFirst = store.under(`draft/${start}`).sort(([, one], [, other]) => other.time - one.time);
  return newestFirst.map(([rest]) => new Draft(start + rest, store));
}

/** Whoever logs in takes all that a guest has had open since the browser was started, and nobody after them. */
function adoptGuestDrafts(guest) {
  for (const theirs of draftsUnder("", guest).filter(({ stored }) => stored.visit === visit)) {
    const [{ text, time }, own] = [theirs.stored, new Draft(theirs.name)];
    const { versions } = theirs;
    for (const kind of ["draft", "history"]) guest.set(`${kind}/${theirs.name}`, null);
    for (const version of versions.reverse()) own.keep(version.text, { ...version, isRoutine: true });
    if (!text.trim() || text === own.stored.text) continue;
    if (own.stored.text === null) own.write(text, time);
    else {
      own.keep(text);
      own.write(own.stored.text, own.stored.time, text);
    }
  }
}

if (user) adoptGuestDrafts(new Unsaved(""));
