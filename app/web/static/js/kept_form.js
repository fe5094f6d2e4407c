// Keeps in the browser what is typed into a form and not yet saved, under the form's data-drafts.

import { recall, remember } from "./storage.js";

// A tab's own copy comes first, so that two tabs do not take each other's text.
const STORES = ["sessionStorage", "localStorage"];

const isBox = (field) => field.type === "checkbox";
const stateOf = (field) => (isBox(field) ? field.checked : field.value);

/** What the server drew. The field may differ already, if someone typed before the script came. */
function firstStateOf(field) {
  if (!field.options) return isBox(field) ? field.defaultChecked : field.defaultValue;
  return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0]).value;
}

function set(field, state) {
  field[isBox(field) ? "checked" : "value"] = state;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export class KeptForm {
  /** A form that has admin/restored.html says there that its text is back, and offers to discard it. */
  constructor(form) {
    this.form = form;
    this.saved = new Map([...form.querySelectorAll("[name]")].map((field) => [field, firstStateOf(field)]));
    this.isKept = true;
    form.addEventListener("input", ({ target }) => this.saved.has(target) && this.keep(target));
    const typed = this.edits();
    for (const field of this.saved.keys()) typed.has(field) ? this.keep(field) : this.restore(field);
    form.querySelector("#restored")?.toggleAttribute("hidden", this.edits().size === typed.size);
    form.querySelector("#discard")?.addEventListener("click", ({ currentTarget: button }) => {
      if (confirm(button.dataset.confirm)) this.discard();
    });
    addEventListener("beforeunload", (event) => !this.isKept && this.edits().size && event.preventDefault());
  }

  /** The fields that differ from what is saved, each with what it holds now. */
  edits() {
    const edited = [...this.saved].filter(([field, saved]) => stateOf(field) !== saved);
    return new Map(edited.map(([field]) => [field, stateOf(field)]));
  }

  /** Takes what `edits` gave before the request, so that what was typed meanwhile stays unsaved. */
  markSaved(edits) {
    for (const [field, state] of edits) {
      this.saved.set(field, state);
      this.keep(field);
    }
    this.clearNotices();
  }

  discard() {
    for (const field of this.edits().keys()) set(field, this.saved.get(field));
    this.clearNotices();
  }

  keyOf(field) {
    return `edit:${this.form.dataset.drafts}:${field.name}:${isBox(field) ? field.value : (field.dataset.locale ?? "")}`;
  }

  keep(field) {
    const [key, value, over] = [this.keyOf(field), stateOf(field), this.saved.get(field)];
    const draft = value === over ? null : JSON.stringify({ value, over });
    // What another tab has put in the shared store is not this tab's to remove.
    const [own, shared] = STORES.map((store) => recall(key, store));
    const stores = draft === null && own !== shared ? STORES.slice(0, 1) : STORES;
    this.isKept = stores.map((store) => remember(key, draft, store)).every(Boolean);
  }

  /** Where someone has saved another value since the draft began, that is shown beside it. */
  restore(field) {
    const kept = STORES.map((store) => recall(this.keyOf(field), store)).find(Boolean);
    if (!kept) return;
    const { value, over } = JSON.parse(kept);
    remember(this.keyOf(field), kept, "sessionStorage");
    if (![over, value].includes(stateOf(field))) {
      const notice = this.form.querySelector("#theirs").content.firstElementChild.cloneNode(true);
      notice.querySelector("code").textContent = field.selectedOptions?.[0].text ?? field.value;
      field.closest(".field").append(notice);
      this.form.querySelector("#clashing").hidden = false;
    }
    set(field, value);
  }

  clearNotices() {
    for (const notice of this.form.querySelectorAll("[data-theirs]")) notice.remove();
    for (const notice of this.form.querySelectorAll("#restored, #clashing")) notice.hidden = true;
  }
}
