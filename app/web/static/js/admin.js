// The staff's forms for problems and grades, and the tasks that their other pages share.

import { attempt, draw, notify, refresh } from "./drawing.js";
import { on } from "./events.js";
import { filledIn, goTo, handleForms } from "./forms.js";
import { followJob } from "./jobs.js";
import { fetchJson, pause, send } from "./server.js";

const POLL_MS = 1000;

const queryOf = (form) => new URLSearchParams([...new FormData(form)].filter(([, value]) => value && typeof value === "string"));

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

/** Saves a file under the server's name for it. It waits for submissions that are still to be judged. */
async function download(form, output, _, query = "") {
  let answer;
  while (!answer) {
    answer = await send("GET", `${form.action}?${query}`).catch((error) => {
      if (error.code !== "grades_pending") throw error;
      notify(output, "waiting", `${error.message} ${form.dataset.pending}`);
      return pause(POLL_MS);
    });
  }
  const [, name] = answer.headers.get("Content-Disposition").match(/filename(?:="|\*=utf-8'')([^"]+)/);
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  notify(output);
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

  async openDraft({ dataset: { problem, quiz } }) {
    await goTo(`/admin/drafts/${(await fetchJson("POST", "/api/v1/admin/drafts", { problem, quiz: Boolean(quiz) })).id}`);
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

  /** Puts the form's other fields at the address of the user that it names. */
  async putUser(form) {
    const { username, ...rest } = Object.fromEntries(new FormData(form));
    await send("PUT", `${form.action}/${encodeURIComponent(username.trim())}`, Object.keys(rest).length ? rest : undefined);
    form.reset();
    return { username };
  },

  async remove(form) {
    await send("DELETE", form.action);
    if (form.dataset.next) await goTo(form.dataset.next);
  },

  download,

  exportGrades(form, output) {
    const query = new URLSearchParams([...new FormData(form), ["titles", true]]);
    const deadline = document.getElementById("deadline")?.value;
    if (deadline) query.set("before", new Date(deadline).toISOString());
    return download(form, output, null, query);
  },
};

handleForms(tasks);

// A question about overwriting holds only for what was sent.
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

resumeJob();
followRejudges();
