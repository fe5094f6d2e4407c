// The admins' forms for problems, users and grades.

import { addPasswords, clearPasswords } from "./admin_passwords.js";
import { attempt, draw, notify, refresh } from "./drawing.js";
import { on } from "./events.js";
import { filledIn, goTo, handleForms } from "./forms.js";
import { followJob } from "./jobs.js";
import { Failure, fetchJson, pause, send } from "./server.js";

const POLL_MS = 1000;

const queryOf = (form) => new URLSearchParams([...new FormData(form)].filter(([, value]) => value && typeof value === "string"));

/** The bytes that the preview shows, which stay the same if the file is saved again. */
let previewed;

/** Once it is done, the page's figures are out of date. */
async function showRejudge() {
  const holder = document.querySelector("[data-rejudge]");
  await draw(holder, "GET", `/fragments/problems/${holder.dataset.rejudge}/rejudge?begun=true`);
  if (!holder.querySelector("[data-rejudging]")) await refresh();
}

async function followRejudges() {
  for (;;) {
    await pause(POLL_MS);
    if (document.querySelector("[data-rejudging]")) await showRejudge().catch(() => {}); // the next round tries again
  }
}

/** The page's address names the form's job, so that a reload finds it again. */
async function sendAsJob(form, output, method, path, file) {
  const { id } = await fetchJson(method, `${path}&background=true`, file);
  history.replaceState(null, "", `#${form.id}=${id}`);
  await followJob(id, output);
}

function resumeJob() {
  const [, name, id] = location.hash.match(/^#(\w+)=([0-9a-f]{32})$/) ?? [];
  const form = name && document.querySelector(`form#${name}`);
  if (!form) return;
  const output = document.getElementById(form.dataset.output);
  attempt(form, output, () => followJob(id, output).then(refresh));
}

const tasks = {
  async upload(form, output, button) {
    const { slug, package: file } = form.elements;
    const choice = button?.name;
    const taken = choice ? null : await fetchJson("GET", `/fragments/problems/${slug.value}/taken`);
    if (taken && !confirm(filledIn(form.dataset.replacing, taken))) return;
    const query = queryOf(form);
    query.delete("slug");
    // A check changes nothing, and its report names the edits that publishing would undo.
    if (choice) for (const name of [choice, "overwrite"]) query.set(name, true);
    await sendAsJob(form, output, "PUT", `/api/v1/admin/problems/${slug.value}/package?${query}`, file.files[0]);
  },

  importCollection: (form, output) =>
    sendAsJob(form, output, "POST", `/api/v1/admin/imports?${queryOf(form)}`, form.elements.collection.files[0]),

  async openDraft({ dataset: { problem } }) {
    await goTo(`/admin/drafts/${(await fetchJson("POST", "/api/v1/admin/drafts", { problem })).id}`);
  },

  restore: async (form) => goTo(`/admin/problems/${(await fetchJson("POST", form.action)).slug}`),

  async rejudge({ dataset: { slug } }) {
    await send("POST", `/api/v1/admin/problems/${slug}/rejudge`);
    await showRejudge();
  },

  post: (form) => fetchJson("POST", form.action),

  /** Sends data-change, with the form's fields and the button that was pressed. Boxes of one name make a list. */
  change(form, _, button) {
    const fields = new FormData(form);
    const change = JSON.parse(form.dataset.change ?? "{}");
    for (const { name, type, value } of [...form.elements].filter((each) => each.name && (each.type !== "submit" || each === button))) {
      change[name] = type === "checkbox" ? fields.getAll(name) : value;
    }
    return fetchJson("PATCH", form.action, change);
  },

  async previewRoster(form) {
    const { roster, encoding } = form.elements;
    const file = new Blob([await roster.files[0].arrayBuffer()]);
    await draw(document.getElementById("roster"), "POST", `${form.action}?${new URLSearchParams({ encoding: encoding.value })}`, file);
    previewed = { file, encoding: encoding.value };
    document.getElementById("roster").scrollIntoView({ block: "nearest" });
  },

  async importRoster(form) {
    const query = new URLSearchParams({ encoding: previewed.encoding });
    for (const { value, dataset } of form.querySelectorAll("select")) if (value) query.append(value, dataset.username);
    const { created, updated } = await fetchJson("POST", `${form.action}?${query}`, previewed.file).catch((error) => {
      throw error.code ? error : new Failure(form.dataset.cutOff);
    });
    notify(document.getElementById("roster"));
    await addPasswords(created);
    return { created: created.length, updated: updated.length };
  },

  async addUser(form) {
    const user = { ...Object.fromEntries(new FormData(form)), is_service: form.elements.is_service.checked };
    await addPasswords([await fetchJson("POST", form.action, user)]);
    form.reset();
  },

  async editUser(form) {
    const edited = [...form.querySelectorAll("input")].filter((field) => field.value !== field.defaultValue);
    await send("PATCH", form.action, Object.fromEntries(edited.map(({ name, value }) => [name, value])));
    form.closest("dialog").close();
  },

  resetPassword: async (form) => addPasswords([await fetchJson("POST", form.action)]),

  async reissuePasswords(form) {
    const [{ text: group }] = form.elements.class_name.selectedOptions;
    if (!confirm(filledIn(form.dataset.question, { group }))) return undefined;
    const { items } = await fetchJson("POST", form.action, Object.fromEntries(new FormData(form)));
    await addPasswords(items);
    return { count: items.length };
  },

  clearPasswords,

  deleteUser: (form) => send("DELETE", form.action),

  /** Waits for submissions that are still to be judged. */
  async exportGrades(form, output) {
    const query = new URLSearchParams(new FormData(form));
    const deadline = document.getElementById("deadline")?.value;
    if (deadline) query.set("before", new Date(deadline).toISOString());
    let answer;
    while (!answer) {
      answer = await send("GET", `${form.action}?${query}`).catch((error) => {
        if (error.code !== "grades_pending") throw error;
        notify(output, "waiting", `${error.message} ${form.dataset.pending}`);
        return pause(POLL_MS);
      });
    }
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download: form.dataset.file ?? "grades.csv" }).click();
  },
};

handleForms(tasks);

// A preview, or a question about overwriting, holds only for what was sent.
on(document, "input", "form[data-task=previewRoster]", () => notify(document.getElementById("roster")));
on(document, "input", "#upload", () => document.querySelector("button[name=overwrite]")?.closest(".notice").remove());

// The short name follows the file's name, until it is typed in.
on(document, "change", "input[name=package]", ({ form, files }) => {
  const { slug } = form.elements;
  const name = (files[0]?.name ?? "").replace(/\.\w+$/, "").toLowerCase();
  slug.defaultValue = name.replace(/[^a-z0-9_]+/g, "-").replace(/^[-_]+|-+$/g, "").slice(0, 64);
});

on(document, "change", "[data-tick-all]", ({ checked, dataset }) => {
  for (const box of document.getElementsByName(dataset.tickAll)) box.checked = checked;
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

resumeJob();
followRejudges();
