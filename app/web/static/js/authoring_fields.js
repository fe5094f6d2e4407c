// Ties the editor's controls to the saver: plain fields, code editors, and Markdown with its preview and images.

import { draw, showFailure } from "./drawing.js";
import { createEditor } from "./editor.js";
import { on } from "./events.js";
import { fetchJson } from "./server.js";

const PREVIEW_DELAY_MS = 200;

export function setValue(control, value) {
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
}

export function bindFields(root, saver) {
  for (const control of root.querySelectorAll("[data-field]")) {
    const { field, label, mode } = control.dataset;
    const saved = control.value;
    control.value = saver.show(field, saved);
    const save = (value) => {
      saver.type(field, value, label);
      for (const mark of control.closest("[data-place]")?.querySelectorAll(":scope > .mark") ?? []) mark.remove();
    };
    if (mode !== undefined) whenUnfolded(control, () => bindEditor(control, mode, save));
    else control.addEventListener("input", () => save(control.value));
    if (control.closest(".previewed")) bindMarkdown(control, saver, control.value !== saved);
  }
}

/** A problem may have dozens of folded programs, and an editor is costly to make. */
function whenUnfolded(control, action) {
  const folded = control.closest("details:not([open])");
  if (folded) folded.addEventListener("toggle", action, { once: true });
  else action();
}

export function bindEditor(textarea, mode, save) {
  const editor = createEditor(textarea);
  if (mode) editor.setMode(mode);
  editor.onChange(() => save(editor.text));
  return editor;
}

function bindMarkdown(textarea, saver, isStale) {
  const preview = textarea.closest(".previewed").querySelector(".preview");
  let timer;
  const path = `/fragments/drafts/${saver.api.split("/").at(-1)}/preview?kind=${textarea.closest(".previewed").dataset.kind}`;
  const showPreview = () => draw(preview, "POST", path, { text: textarea.value }).catch(() => {}); // the next key tries again
  textarea.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(showPreview, PREVIEW_DELAY_MS);
  });
  if (isStale) showPreview();

  on(textarea.closest(".previewed"), "change", "[data-image]", async (input) => {
    await insertImages(textarea, [...input.files], saver);
    input.value = ""; // so that the same file can be added again
  });
  for (const type of ["paste", "drop"]) {
    textarea.addEventListener(type, (event) => {
      const { files, types } = event.clipboardData ?? event.dataTransfer;
      // Word processors put a picture of the copied text beside the text itself.
      if (!files.length || (type === "paste" && types.includes("text/plain"))) return;
      event.preventDefault();
      insertImages(textarea, [...files], saver);
    });
  }
}

async function insertImages(textarea, files, saver) {
  try {
    for (const file of files) {
      const added = await fetchJson("POST", `${saver.api}/images`, file);
      saver.advance(added);
      textarea.setRangeText(`![](${added.name})`, textarea.selectionStart, textarea.selectionEnd, "end");
      setValue(textarea, textarea.value);
    }
  } catch (error) {
    showFailure(document.getElementById("notice"), error);
  }
}

/** Shows whether all is saved, and asks about each change that was refused. */
export function showSaving(root, saver, onDropped) {
  const [status, list] = ["saving", "unsaved"].map((id) => document.getElementById(id));
  const boxes = new Map();
  saver.addEventListener("change", () => {
    if (status.dataset.state !== saver.state) status.textContent = root.dataset[(status.dataset.state = saver.state)];
    for (const [name, box] of boxes) {
      if (saver.unsaved.get(name)?.cause) continue;
      box.remove();
      boxes.delete(name);
    }
    for (const [name, change] of saver.unsaved) {
      if (!change.cause) continue;
      if (!boxes.has(name)) {
        boxes.set(name, list.appendChild(document.getElementById("refusal").content.firstElementChild.cloneNode(true)));
        boxes.get(name).dataset.name = name;
      }
      const box = boxes.get(name);
      for (const slot of box.querySelectorAll("[data-slot]")) slot.textContent = change[slot.dataset.slot];
      box.querySelector("[data-theirs]").hidden = change.theirs === undefined;
    }
  });
  on(list, "click", "[data-keep]", async (button) => {
    const [{ name }, isKept] = [button.closest("[data-name]").dataset, button.dataset.keep === "mine"];
    await saver.settle(name, isKept);
    if (!isKept) onDropped(name);
  });
}
