// Keeps a field and its draft in step, and lets any replacement of its text be undone.

import { removedLength } from "./changes.js";
import { localiseTimes } from "./drawing.js";
import { on } from "./events.js";
import { unsaved } from "./storage.js";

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

  /** Shows a draft. Its `starter` is never worth keeping. If a `relative` was changed later, its text follows here. */
  open(draft, starter, relative) {
    const { text, time, fromGuest } = draft.stored;
    const newer = relative?.stored.time > time ? relative.stored.text : null;
    Object.assign(this, { draft, starter, stored: text, keptAt: 0 });
    this.set(() => this.field.load(text ?? newer ?? starter));
    this.notice.hidden = true;
    if (text !== null) draft.write(text, time); // whoever logs in next has seen it, and the offer is made once
    if (newer !== null) this.replace(newer);
    if (fromGuest) this.offer("guest", fromGuest);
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
    const [before, text, stored] = [this.text, this.field.text, this.draft.stored.text];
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
    const stored = this.draft.stored.text;
    if (stored === this.stored || stored === null) return;
    this.stored = stored;
    this.set(() => this.field.load(stored));
  }

  showStatus() {
    this.status.textContent = this.stored === null || unsaved.isAtRisk ? "" : this.status.dataset.saved;
    $("not-stored").hidden = !unsaved.isAtRisk;
  }

  /** Says why the field does not hold `text`, beside a button that puts it there. */
  offer(reason, text) {
    this.offered = text;
    for (const part of this.notice.querySelectorAll("[data-reason]")) part.hidden = part.dataset.reason !== reason;
    this.notice.hidden = false;
  }

  showVersions() {
    const dialog = $("versions");
    const items = this.draft.versions.filter(({ text }) => text !== this.text).map(({ text, time }) => {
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
