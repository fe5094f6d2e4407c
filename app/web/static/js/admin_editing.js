// The form that edits a problem: its previews, and what it sends.

import { KeptForm } from "./kept_form.js";
import { fetchJson, fetchText, fill, notify } from "./server.js";

const PREVIEW_DELAY_MS = 300;

const form = document.getElementById("edit");
form?.querySelectorAll("[data-preview]").forEach(previewAsTyped); // first, so that it sees restored text
const kept = form && new KeptForm(form);

function valueOf({ name, type, value }) {
  if (name === "tags") return value.split(/[,，]/).map((tag) => tag.trim()).filter(Boolean);
  return type === "number" ? Number(value) : value.trim() ? value : null;
}

export async function revise() {
  const sent = kept.edits();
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
  kept.markSaved(sent);
  return revised;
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
