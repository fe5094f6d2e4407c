// The page of users: a roster's preview and its import, and changes to one account.

import { clearPasswords, makePasswords, showPasswords } from "./admin_passwords.js";
import { draw, notify, showFailure } from "./drawing.js";
import { on } from "./events.js";
import { filledIn, handleForms } from "./forms.js";
import { Failure, send } from "./server.js";

const [preview, outcome] = ["roster", "outcome"].map((id) => document.getElementById(id));

/** The bytes that the preview shows, which stay the same if the file is saved again. */
let previewed;

/** All that the teacher has chosen in the preview. */
function choicesIn(form) {
  const query = new URLSearchParams([["encoding", previewed.encoding], ...new FormData(form)]);
  for (const { value, dataset } of form.querySelectorAll("[data-column]")) {
    if (value !== dataset.guessed) query.append("column", `${dataset.column}=${value}`);
  }
  for (const box of form.querySelectorAll("[data-skip]:not(:checked)")) query.append("skip", box.dataset.skip);
  for (const select of form.querySelectorAll("tr:has([data-skip]:checked) [data-username]")) {
    if (select.value) query.append(select.value, select.dataset.username);
  }
  return query;
}

const showPreview = (query) => draw(preview, "POST", `/fragments/roster?${query}`, previewed.file);

handleForms({
  async previewRoster({ elements: { roster, encoding }, dataset }) {
    previewed = { file: new Blob([await roster.files[0].arrayBuffer()]), encoding: encoding.value };
    await showPreview(new URLSearchParams({ encoding: encoding.value, class_name: dataset.className }));
    preview.scrollIntoView({ block: "nearest" });
  },

  async importRoster(form) {
    const { imported, undecided, cutOff } = form.dataset;
    const report = await makePasswords(`${form.action}?${choicesIn(form)}`, previewed.file).catch((error) => {
      throw error.code ? error : new Failure(cutOff);
    });
    const names = [...report.conflicts, ...report.self_registered].join(", ");
    const counts = filledIn(imported, { created: report.created.length, updated: report.updated.length });
    notify(preview);
    notify(outcome, names ? "warning" : "good", names ? `${counts} ${filledIn(undecided, { names })}` : counts);
  },

  async addUser(form) {
    await makePasswords(form.action, { ...Object.fromEntries(new FormData(form)), is_service: !!form.elements.is_service?.checked });
    form.reset();
  },

  async editUser(form) {
    const edited = [...form.querySelectorAll("input")].filter((field) => field.value !== field.defaultValue);
    await send("PATCH", form.action, Object.fromEntries(edited.map(({ name, value }) => [name, value])));
    form.closest("dialog").close();
    await showPasswords();
  },

  resetPassword: (form) => makePasswords(form.action),

  async reissuePasswords(form) {
    const [{ text: group }] = form.elements.class_name.selectedOptions;
    if (!confirm(filledIn(form.dataset.question, { group }))) return undefined;
    return { count: (await makePasswords(form.action, Object.fromEntries(new FormData(form)))).items.length };
  },

  clearPasswords,

  async deleteUser(form) {
    await send("DELETE", form.action);
    await showPasswords();
    return {};
  },
});

// A preview holds only for what was sent.
on(document, "input", "form[data-task=previewRoster]", () => notify(preview));
on(preview, "change", "[data-redraws]", (part) => showPreview(choicesIn(part.closest("form"))).catch((error) => showFailure(outcome, error)));
on(preview, "click", "#keep-all", () => {
  for (const select of preview.querySelectorAll("[data-username]")) select.value = "keep";
});
// Enter in the class's field must show what it does, and not import.
on(preview, "keydown", "input", (field, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  field.blur();
});

on(document, "click", "[data-edit-user]", ({ dataset }) => {
  const dialog = document.getElementById("edit-user");
  const [form, user] = [dialog.querySelector("form"), JSON.parse(dataset.editUser)];
  form.action = `/api/v1/admin/users/${encodeURIComponent(user.username)}`;
  dialog.querySelector("h2").textContent = user.username;
  for (const field of form.querySelectorAll("input")) field.value = field.defaultValue = user[field.name];
  notify(document.getElementById(form.dataset.output));
  dialog.showModal();
});
on(document, "click", "#edit-user [type=button]", (button) => button.closest("dialog").close());
