// Keeps a field and its draft in step, and lets any replacement of its text be undone.

import { removedLength } from "./changes.js";
import { on } from "./events.js";
import { localiseTimes } from "./server.js";
import { hasUnstoredWork } from "./storage.js";

const ROUTINE_VERSION_MS = 2 * 60 * 1000;
const LARGE_EDIT_LENGTH = 200;
const PREVIEW_LENGTH = 5000;

const $ = (id) => document.getElementById(id);

export class DraftField {
  /** `field` has text, load(text), replace(text) and onChange(listener). `root` holds it and its buttons. */
  constructor(field, root) {
    this.field = field;
    this.notice = root.querySelector(".draft-notice");
    this.status = root.querySelector("[data-saved]");
    field.onChange(() => this.isBeingSet || this.save());
    on(root, "click", "[data-versions]", () => this.showVersions());
    on(root, "click", "[data-restore]", () => this.replace(this.offered));
    on(root, "click", "[data-dismiss]", () => (this.notice.hidden = true));
    // A tab that was asleep gets no storage event.
    for (const type of ["storage", "focus", "pageshow"]) addEventListener(type, () => this.followOtherTabs());
    document.addEventListener("visibilitychange", () => this.followOtherTabs());
  }

  /** Shows a draft, or `initial` if nothing has been written in it. Its `starter` is never worth keeping. */
  open(draft, starter, initial = starter) {
    Object.assign(this, { draft, starter, stored: draft.read(), keptAt: 0 });
    this.set(() => this.field.load(this.stored ?? initial));
    this.notice.hidden = true;
    if (draft.fromGuest) this.offer("guest", draft.fromGuest);
    draft.fromGuest = null;
    this.showStatus();
  }

  replace(text) {
    this.followOtherTabs();
    const before = this.text;
    if (text === before) return;
    if (before !== this.starter) this.draft.keep(before);
    this.set(() => this.field.replace(text));
    this.save();
    this.offer("replaced", before);
  }

  /** Changes the field without taking that for typing. */
  set(change) {
    this.isBeingSet = true;
    change();
    this.isBeingSet = false;
    this.text = this.field.text;
  }

  save() {
    const [before, text, stored] = [this.text, this.field.text, this.draft.read()];
    if (stored !== this.stored && stored !== null) {
      this.draft.keep(stored);
      this.offer("other-tab", stored);
    }
    if (before !== this.starter && before !== text) {
      const isLarge = removedLength(before, text) > Math.min(LARGE_EDIT_LENGTH, 1 + before.length / 2);
      if (isLarge || Date.now() - this.keptAt > ROUTINE_VERSION_MS) {
        this.draft.keep(before, { isRoutine: !isLarge });
        this.keptAt = Date.now();
      }
    }
    this.draft.write(text);
    this.text = this.stored = text;
    this.showStatus();
  }

  followOtherTabs() {
    const stored = this.draft.read();
    if (stored === this.stored || stored === null) return;
    this.stored = stored;
    this.set(() => this.field.load(stored));
  }

  showStatus() {
    this.status.textContent = this.stored === null || hasUnstoredWork() ? "" : this.status.dataset.saved;
    $("not-stored").hidden = !hasUnstoredWork();
  }

  /** Says why the field does not hold `text`, beside a button that puts it there. */
  offer(reason, text) {
    this.offered = text;
    for (const part of this.notice.querySelectorAll("[data-reason]")) part.hidden = part.dataset.reason !== reason;
    this.notice.hidden = false;
  }

  showVersions() {
    const dialog = $("versions");
    const items = this.draft.versions().filter(({ text }) => text !== this.text).map(({ text, time }) => {
      const item = dialog.querySelector("template").content.cloneNode(true);
      item.querySelector("time").dateTime = new Date(time).toISOString();
      item.querySelector("code").textContent = text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text;
      item.querySelector("button").addEventListener("click", () => {
        dialog.close();
        this.replace(text);
      });
      return item;
    });
    dialog.querySelector("ol").replaceChildren(...items);
    dialog.querySelector(".empty").hidden = items.length > 0;
    localiseTimes(dialog);
    dialog.showModal();
  }
}
