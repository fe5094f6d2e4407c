// The form that edits a problem: its previews, what it sends, and keeping what is not yet saved.

import { fetchJson, fetchText, fill, notify } from "./server.js";
import { recall, remember } from "./storage.js";

const PREVIEW_DELAY_MS = 300;
// A tab's own copy comes first, so that two tabs do not take each other's text.
const STORES = ["sessionStorage", "localStorage"];

const form = document.getElementById("edit");
const fields = form ? [...form.querySelectorAll("[name]")] : [];
const saved = new Map(fields.map((field) => [field, field.value]));

const isEdited = (field) => field.value !== saved.get(field);
const keyOf = ({ name, dataset }) => `edit:${form.dataset.drafts}:${name}:${dataset.locale ?? ""}`;
let isKept = true;

function keep(field) {
  const draft = isEdited(field) ? JSON.stringify({ value: field.value, over: saved.get(field) }) : null;
  // What another tab has put in the shared store is not this tab's to remove.
  const [own, shared] = STORES.map((store) => recall(keyOf(field), store));
  const stores = draft === null && own !== shared ? STORES.slice(0, 1) : STORES;
  isKept = stores.map((store) => remember(keyOf(field), draft, store)).every(Boolean);
}

function set(field, value) {
  field.value = value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Where someone has saved another value since the draft began, that is shown beside it. */
function restore(field) {
  const kept = STORES.map((store) => recall(keyOf(field), store)).find(Boolean);
  if (!kept) return;
  const { value, over } = JSON.parse(kept);
  remember(keyOf(field), kept, "sessionStorage");
  const theirs = field.selectedOptions?.[0].text ?? field.value;
  if (![over, value].includes(field.value)) {
    const notice = document.getElementById("theirs").content.firstElementChild.cloneNode(true);
    notice.querySelector("code").textContent = theirs;
    field.closest(".field").append(notice);
    document.getElementById("clashing").hidden = false;
  }
  set(field, value);
}

function valueOf({ name, type, value }) {
  if (name === "tags") return value.split(/[,，]/).map((tag) => tag.trim()).filter(Boolean);
  return type === "number" ? Number(value) : value.trim() ? value : null;
}

function clearNotices() {
  for (const notice of form.querySelectorAll("[data-theirs]")) notice.remove();
  for (const id of ["restored", "clashing"]) document.getElementById(id).hidden = true;
}

export async function revise() {
  const sent = new Map(fields.filter(isEdited).map((field) => [field, field.value]));
  const change = { based_on: Number(form.dataset.version) };
  for (const field of sent.keys()) {
    if (field.dataset.locale) (change[field.name] ??= {})[field.dataset.locale] = valueOf(field);
    else change[field.name] = valueOf(field);
  }
  const revised = await fetchJson("PATCH", form.action, change).catch((error) => {
    if (error.code === "problem_edit_conflict") error.message += ` ${form.dataset.stale}`;
    throw error;
  });
  form.dataset.version = revised.version;
  for (const [field, value] of sent) {
    saved.set(field, value);
    keep(field);
  }
  clearNotices();
  return revised;
}

function discard({ currentTarget: button }) {
  if (!confirm(button.dataset.confirm)) return;
  for (const field of fields.filter(isEdited)) set(field, saved.get(field));
  clearNotices();
}

function previewAsTyped(pair) {
  const [field, preview] = [pair.querySelector("textarea"), pair.querySelector(".preview")];
  let timer;
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const text = field.value;
      try {
        const html = await fetchText("POST", pair.dataset.preview, { text });
        if (text === field.value) fill(preview, html);
      } catch (error) {
        notify(preview, "error", error.message);
      }
    }, PREVIEW_DELAY_MS);
  });
}

if (form) {
  form.querySelectorAll("[data-preview]").forEach(previewAsTyped);
  form.addEventListener("input", ({ target }) => keep(target));
  fields.forEach(restore);
  document.getElementById("restored").hidden = !fields.some(isEdited);
  document.getElementById("discard").addEventListener("click", discard);
  addEventListener("beforeunload", (event) => !isKept && fields.some(isEdited) && event.preventDefault());
}
