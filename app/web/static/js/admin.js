// The admins' forms. Each names its task below in data-task, and where its outcome goes in data-output.

import { on } from "./events.js";
import { fetchJson, fetchText, fill, notify, refresh, send } from "./server.js";

const PREVIEW_DELAY_MS = 300;

/** Earlier passwords stay on the page, since they cannot be shown again. */
function showCredentials(html) {
  const card = document.createElement("div");
  fill(card, html);
  document.getElementById("credentials").prepend(card);
  card.scrollIntoView({ block: "nearest" });
}

/** What a task returns fills the {names} in its form's data-done. */
/** Asks the server, since the page's table holds only some of the problems. */
async function isListed(slug) {
  for (let cursor = ""; cursor !== null; ) {
    const page = await fetchJson("GET", `/api/v1/problems?${new URLSearchParams({ q: slug, cursor, limit: 1000 })}`);
    if (page.items.some((problem) => problem.slug === slug)) return true;
    cursor = page.next;
  }
  return false;
}

const tasks = {
  async upload(form, output, button) {
    const { slug, package: file, time_limit_ms: limit, encoding } = form.elements;
    const onlyCheck = button?.name === "dry_run";
    if (!onlyCheck && (await isListed(slug.value)) && !confirm(form.dataset.replacing)) return;
    const query = new URLSearchParams({ dry_run: onlyCheck, encoding: encoding.value });
    if (limit.value) query.set("time_limit_ms", limit.value);
    fill(output, await fetchText("PUT", `/fragments/problems/${slug.value}/package?${query}`, file.files[0]));
  },

  /** Sends only the texts that were edited, so that it undoes nobody else's edit to the others. */
  async revise(form) {
    const { reveal, difficulty, tags } = form.elements;
    const change = {
      reveal: reveal.value,
      difficulty: difficulty.value || null,
      tags: tags.value.split(/[,，]/).map((tag) => tag.trim()).filter(Boolean),
    };
    const edited = [...form.querySelectorAll("[data-locale]")].filter((field) => field.value !== field.defaultValue);
    for (const { name, dataset, value } of edited) (change[name] ??= {})[dataset.locale] = value;
    const revised = await fetchJson("PATCH", form.action, change);
    for (const field of edited) field.defaultValue = change[field.name][field.dataset.locale];
    return revised;
  },

  post: (form) => fetchJson("POST", form.action),

  async unlist(form) {
    await send("DELETE", form.action);
    for (const part of document.querySelectorAll("[data-refreshed]")) delete part.dataset.refreshed;
    location.assign("/admin");
  },

  async importRoster(form) {
    const { roster, encoding } = form.elements;
    const query = new URLSearchParams({ encoding: encoding.value });
    showCredentials(await fetchText("POST", `${form.action}?${query}`, roster.files[0]));
    form.reset();
  },

  async addUser(form) {
    const user = { ...Object.fromEntries(new FormData(form)), is_service: form.elements.is_service.checked };
    showCredentials(await fetchText("POST", form.action, user));
    form.reset();
  },

  resetPassword: async (form) => showCredentials(await fetchText("POST", form.action)),

  deleteUser: (form) => send("DELETE", form.action),

  changeUser: (form) => send("PATCH", form.action, JSON.parse(form.dataset.change)),

  async exportGrades(form) {
    const query = new URLSearchParams(new FormData(form));
    const deadline = document.getElementById("deadline").value;
    if (deadline) query.set("before", new Date(deadline).toISOString());
    const sheet = await (await send("GET", `${form.action}?${query}`)).blob();
    Object.assign(document.createElement("a"), { href: URL.createObjectURL(sheet), download: "grades.csv" }).click();
  },
};

on(document, "submit", "form[data-task]", async (form, event) => {
  event.preventDefault();
  const { task, confirm: question, waiting, done } = form.dataset;
  if (form.hasAttribute("aria-busy") || (question && !confirm(question))) return;
  const output = document.getElementById(form.dataset.output);
  form.setAttribute("aria-busy", true);
  if (waiting) notify(output, "waiting", waiting);
  else output.replaceChildren();
  try {
    const answer = await tasks[task](form, output, event.submitter);
    output.querySelector(".is-waiting")?.remove();
    if (done) notify(output, "good", done.replace(/\{(\w+)\}/g, (_, name) => answer[name]));
    if (done) output.scrollIntoView({ block: "nearest" });
    refresh();
  } catch (error) {
    notify(output, "error", error.message);
    output.scrollIntoView({ block: "nearest" });
  }
  form.removeAttribute("aria-busy");
});

// The short name follows the file's name, until it is typed in.
on(document, "change", "input[name=package]", ({ form, files }) => {
  const { slug } = form.elements;
  const name = (files[0]?.name ?? "").replace(/\.\w+$/, "").toLowerCase();
  slug.defaultValue = name.replace(/[^a-z0-9_]+/g, "-").replace(/^[-_]+|-+$/g, "").slice(0, 64);
});

for (const pair of document.querySelectorAll("[data-preview]")) {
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
