// The admins' forms for problems, users and grades.

import { addPasswords, clearPasswords } from "./admin_passwords.js";
import { whileBusy } from "./clicks.js";
import { on } from "./events.js";
import { filledIn, goTo, handleForms } from "./forms.js";
import { followJob } from "./jobs.js";
import { fetchJson, fetchText, fill, notify, refresh, send } from "./server.js";

const POLL_MS = 1000;

const pause = () => new Promise((resolve) => setTimeout(resolve, POLL_MS));

/** The bytes that the preview shows, which stay the same if the file is saved again. */
let previewed;

async function showRejudge(begun) {
  const holder = document.querySelector("[data-rejudge]");
  fill(holder, await fetchText("GET", `/fragments/problems/${holder.dataset.rejudge}/rejudge?begun=${begun}`));
}

async function followRejudges() {
  for (;;) {
    await pause();
    if (document.querySelector("[data-rejudging]")) await showRejudge(true).catch(() => {}); // the next round tries again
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
  whileBusy(form, () => followJob(id, output).then(refresh, (error) => notify(output, "error", error.message)));
}

const tasks = {
  async upload(form, output, button) {
    const { slug, package: file, time_limit_ms: limit, encoding, visibility } = form.elements;
    const choice = button?.name;
    const taken = choice ? null : await fetchJson("GET", `/fragments/problems/${slug.value}/taken`);
    if (taken && !confirm(filledIn(form.dataset[taken.listed ? "replacing" : "relisting"], taken))) return;
    // A check changes nothing, and its report names the edits that publishing would undo.
    const query = new URLSearchParams({ dry_run: choice === "dry_run", overwrite: !!choice, encoding: encoding.value });
    if (limit.value) query.set("time_limit_ms", limit.value);
    if (visibility.checked) query.set("visibility", visibility.value);
    await sendAsJob(form, output, "PUT", `/api/v1/admin/problems/${slug.value}/package?${query}`, file.files[0]);
  },

  importCollection(form, output) {
    const { collection, replace, encoding } = form.elements;
    const query = new URLSearchParams({ replace: replace.value, encoding: encoding.value });
    return sendAsJob(form, output, "POST", `/api/v1/admin/imports?${query}`, collection.files[0]);
  },

  async openDraft({ dataset: { problem } }) {
    await goTo(`/admin/drafts/${(await fetchJson("POST", "/api/v1/admin/drafts", { problem })).id}`);
  },

  restore: async (form) => goTo(`/admin/problems/${(await fetchJson("POST", form.action)).slug}`),

  async rejudge({ dataset: { slug } }) {
    await send("POST", `/api/v1/admin/problems/${slug}/rejudge`);
    await showRejudge(true);
  },

  post: (form) => fetchJson("POST", form.action),

  change: (form) => send("PATCH", form.action, JSON.parse(form.dataset.change)),

  async previewRoster(form) {
    const { roster, encoding } = form.elements;
    const file = new Blob([await roster.files[0].arrayBuffer()]);
    const html = await fetchText("POST", `${form.action}?${new URLSearchParams({ encoding: encoding.value })}`, file);
    previewed = { file, encoding: encoding.value };
    fill(document.getElementById("roster"), html);
    document.getElementById("roster").scrollIntoView({ block: "nearest" });
  },

  async importRoster(form) {
    const query = new URLSearchParams({ encoding: previewed.encoding });
    for (const { value, dataset } of form.querySelectorAll("select")) if (value) query.append(value, dataset.username);
    const { created, updated } = await fetchJson("POST", `${form.action}?${query}`, previewed.file).catch((error) => {
      throw error.code ? error : new Error(form.dataset.cutOff);
    });
    form.remove();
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
        return pause();
      });
    }
    const href = URL.createObjectURL(await answer.blob());
    Object.assign(document.createElement("a"), { href, download: form.dataset.file ?? "grades.csv" }).click();
  },
};

handleForms(tasks);

// A preview, or a question about overwriting, holds only for what was sent.
on(document, "input", "form[data-task=previewRoster]", () => document.getElementById("roster").replaceChildren());
on(document, "input", "#upload", () => document.querySelector("[name=overwrite]")?.closest(".notice").remove());

// The short name follows the file's name, until it is typed in.
on(document, "change", "input[name=package]", ({ form, files }) => {
  const { slug } = form.elements;
  const name = (files[0]?.name ?? "").replace(/\.\w+$/, "").toLowerCase();
  slug.defaultValue = name.replace(/[^a-z0-9_]+/g, "-").replace(/^[-_]+|-+$/g, "").slice(0, 64);
});

on(document, "click", "[data-edit-user]", ({ dataset }) => {
  const dialog = document.getElementById("edit-user");
  const [form, user] = [dialog.querySelector("form"), JSON.parse(dataset.editUser)];
  form.action = `/api/v1/admin/users/${encodeURIComponent(user.username)}`;
  dialog.querySelector("h2").textContent = user.username;
  for (const field of form.querySelectorAll("input")) field.value = field.defaultValue = user[field.name];
  document.getElementById(form.dataset.output).replaceChildren();
  dialog.showModal();
});
on(document, "click", "#edit-user [type=button]", (button) => button.closest("dialog").close());

resumeJob();
followRejudges();
