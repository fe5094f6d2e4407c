// Saves a draft's fields as they are typed.
//
// A change names the value that it replaces, and the server refuses it if the field holds another by now.
// Until the server has it, the change is also kept in the browser, and a reloaded page sends it again.

import { fetchJson } from "./server.js";
import { askBeforeLeaving, unsaved } from "./storage.js";

const SAVE_DELAY_MS = 500;
const RETRY_MS = 2000;

export class Saver extends EventTarget {
  #key;
  #timer;
  #sending = Promise.resolve();
  #known = new Map(); // by field: its value on the server, as far as this page has shown it
  /** By field: {was, value, label}, `sent` while an answer is due, and `cause` and `theirs` once refused. */
  unsaved;
  isOffline = false;

  constructor({ id, revision }) {
    super();
    this.api = `/api/v1/admin/drafts/${id}`;
    this.revision = Number(revision); // the latest of which this page has missed nothing
    this.#key = `editor/${id}`;
    this.unsaved = new Map(Object.entries(this.#stored()));
    addEventListener("online", () => this.flush());
    askBeforeLeaving(() => this.unsaved.size);
  }

  get state() {
    if (!this.unsaved.size) return "saved";
    if ([...this.unsaved.values()].some(({ cause }) => cause)) return "refused";
    return this.isOffline ? "offline" : "saving";
  }

  /** Told a field's value from the server, returns the one to show. */
  show(name, value) {
    this.#known.set(name, value);
    return this.unsaved.get(name)?.value ?? value;
  }

  type(name, value, label) {
    const change = this.unsaved.get(name) ?? { was: this.#known.get(name), label };
    if (change.theirs === undefined) delete change.cause; // the new value may be acceptable
    this.#keep(name, Object.assign(change, { value }));
    this.#timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  /** Settles a refused change, by sending it again over what is saved now or by dropping it. */
  settle(name, isKept) {
    const change = this.unsaved.get(name);
    if (isKept) this.#keep(name, { was: change.theirs ?? change.was, value: change.value, label: change.label });
    else this.#forget(name);
    return this.flush();
  }

  /** Takes note of a change that this page has made. */
  advance({ revision }) {
    if (revision === this.revision + 1) this.revision = revision;
    this.#announce();
  }

  /** Resolves once each change has been offered to the server. */
  flush() {
    this.#timer = clearTimeout(this.#timer);
    return (this.#sending = this.#sending.then(() => this.#sendAll()));
  }

  async #sendAll() {
    try {
      for (const [name, change] of this.unsaved) {
        if (change.sent !== undefined && !change.cause) await this.#send(name, change);
        if (this.unsaved.has(name) && !change.cause) await this.#send(name, change);
      }
      this.isOffline = false;
    } catch {
      this.isOffline = true;
      this.#timer ??= setTimeout(() => this.flush(), RETRY_MS);
    }
    this.#announce();
  }

  /** A value whose answer was lost goes again first, since the server may hold it. */
  async #send(name, change) {
    const value = (change.sent ??= change.value);
    this.#keep(name, change);
    try {
      const saved = await fetchJson("PUT", `${this.api}/field`, { name, was: change.was, value });
      this.#known.set(name, (change.was = saved.value));
      this.advance(saved);
    } catch (error) {
      if (![404, 409, 413, 422].includes(error.status)) throw error;
      if (error.code === "draft_field_changed") {
        change.theirs = (await fetchJson("GET", `${this.api}/field?${new URLSearchParams({ name })}`)).value;
      }
      change.cause = error.message;
    }
    delete change.sent;
    if (change.value === value && !change.cause) this.#forget(name);
    else this.#keep(name, change);
  }

  #stored() {
    return unsaved.get(this.#key) ?? {};
  }

  #keep(name, change) {
    this.unsaved.set(name, change);
    unsaved.set(this.#key, { ...this.#stored(), [name]: change });
    this.#announce();
  }

  /** Another tab's change to the same field stays stored. */
  #forget(name) {
    const stored = this.#stored();
    if (stored[name]?.value === this.unsaved.get(name)?.value) delete stored[name];
    this.unsaved.delete(name);
    unsaved.set(this.#key, Object.keys(stored).length ? stored : null);
    this.#announce();
  }

  #announce() {
    this.dispatchEvent(new Event("change"));
  }
}
