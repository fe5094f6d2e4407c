// Keeps what is typed into a form and not yet saved, under the form's data-drafts.

import { unsaved } from "./storage.js";

const isBox = (field) => field.type === "checkbox";
const stateOf = (field) => (isBox(field) ? field.checked : field.value);
const keyOf = (field) => `${field.name}:${isBox(field) ? field.value : ""}`;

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
    this.name = `form/${form.dataset.drafts.split(":").at(-1)}`;
    this.saved = new Map([...form.querySelectorAll("[name]")].map((field) => [field, firstStateOf(field)]));
    const [typed, kept] = [this.edits(), unsaved.get(this.name) ?? {}];
    this.kept = JSON.stringify(kept);
    for (const field of this.saved.keys()) if (!typed.has(field) && kept[keyOf(field)]) this.restore(field, kept[keyOf(field)]);
    this.keep();
    form.querySelector("#restored")?.toggleAttribute("hidden", this.edits().size === typed.size);
    form.querySelector("#discard")?.addEventListener("click", ({ target }) => confirm(target.dataset.confirm) && this.discard());
    form.addEventListener("input", () => this.keep());
    addEventListener("beforeunload", () => this.keep()); // so that a reload brings back this tab's text, not another's
  }

  /** The fields that differ from what is saved, each with what it holds now. */
  edits() {
    const edited = [...this.saved].filter(([field, saved]) => stateOf(field) !== saved);
    return new Map(edited.map(([field]) => [field, stateOf(field)]));
  }

  /** Takes what `edits` gave before the request, so that what was typed meanwhile stays unsaved. */
  markSaved(edits) {
    for (const [field, state] of edits) this.saved.set(field, state);
    this.keep();
  }

  discard() {
    for (const field of this.edits().keys()) set(field, this.saved.get(field));
    for (const notice of this.form.querySelectorAll("[data-theirs], #restored")) notice.hidden = true;
  }

  /** What another tab has stored is not this tab's to remove. */
  keep() {
    const edits = [...this.edits()].map(([field, value]) => [keyOf(field), { value, over: this.saved.get(field) }]);
    if (edits.length) unsaved.set(this.name, Object.fromEntries(edits));
    else if (JSON.stringify(unsaved.get(this.name)) === this.kept) unsaved.set(this.name, null);
    this.kept = JSON.stringify(Object.fromEntries(edits));
  }

  /** Where someone has saved another value since the draft began, that is shown beside it. */
  restore(field, { value, over }) {
    if (![over, value].includes(stateOf(field))) {
      const notice = this.form.querySelector("#theirs").content.firstElementChild.cloneNode(true);
      notice.querySelector("code").textContent = field.selectedOptions?.[0].text ?? field.value;
      (field.closest(".field") ?? field.parentElement).append(notice);
      this.form.querySelector("#clashing").hidden = false;
    }
    set(field, value);
  }
}
