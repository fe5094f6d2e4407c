// The staff's forms for exams.

import { on } from "./events.js";
import { goTo, handleForms } from "./forms.js";
import { KeptForm } from "./kept_form.js";
import { Failure, fetchJson, send } from "./server.js";

const USUAL_POINTS = 100;

for (const field of document.querySelectorAll("[data-moment]:not([data-moment=''])")) {
  const moment = new Date(field.dataset.moment);
  field.defaultValue = new Date(moment - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}
for (const zone of document.querySelectorAll("[data-zone]")) {
  zone.textContent = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

const keptForms = new Map([...document.querySelectorAll("form[data-drafts]")].map((form) => [form, new KeptForm(form)]));

/** The rows are a view of one hidden field, which holds them as JSON and is kept like any other. */
function editProblems(list, field) {
  const choices = [...document.getElementById("problem-choices").options];
  const inputsOf = (row) => row.querySelectorAll("input");

  function describe(row) {
    const choice = choices.find(({ value }) => value === inputsOf(row)[0].value.trim());
    row.querySelector("[data-title]").textContent = choice?.label ?? "";
    row.querySelector(".notice").hidden = !choice?.hasAttribute("data-public");
  }

  function add({ problem = "", points = USUAL_POINTS }) {
    const row = list.appendChild(document.getElementById("problem-row").content.firstElementChild.cloneNode(true));
    [inputsOf(row)[0].value, inputsOf(row)[1].value] = [problem, points];
    describe(row);
    return row;
  }

  function draw() {
    const rows = JSON.parse(field.value);
    list.replaceChildren();
    (rows.length ? rows : [{}]).forEach(add);
  }

  function store() {
    const rows = [...list.children].map(inputsOf);
    field.value = JSON.stringify(rows.map(([slug, points]) => ({ problem: slug.value.trim(), points: Number(points.value) })));
    keptForms.get(field.form).keep();
  }

  on(list, "input", "li", (row) => {
    describe(row);
    store();
  });
  on(list, "click", "[data-remove]", (button) => {
    button.closest("li").remove();
    store();
    draw();
  });
  document.getElementById("add-problem").addEventListener("click", () => inputsOf(add({}))[0].focus());
  field.addEventListener("input", draw);
  draw();
}

function toSend({ form, name, type, value, checked }) {
  if (name === "problems") return JSON.parse(value);
  if (["classes", "languages"].includes(name)) return new FormData(form).getAll(name);
  if (["participants", "addresses"].includes(name)) return value.match(/[^\s,，、;；]+/g);
  if (type === "datetime-local") return new Date(value).toISOString();
  if (type === "number") return value ? Number(value) : null;
  return type === "checkbox" ? checked : value;
}

const valuesOf = (fields) => Object.fromEntries([...fields].map((field) => [field.name, toSend(field)]));

/** Tries an edit first, and asks if it affects pupils. Resolves to whether it was saved. */
async function save(form, method, values) {
  const { consequences } = await fetchJson(method, `${form.action}?dry_run=true`, values);
  if (consequences.length && !confirm([form.dataset.consequences, "", ...consequences].join("\n"))) return false;
  await send(method, `${form.action}?confirm=${consequences.length > 0}`, values);
  return true;
}

handleForms({
  /** An edit sends only what was changed, so that it undoes nobody else's. */
  async saveExam(form) {
    const { method, next, backwards, past } = form.dataset;
    const { opens_at: opens, closes_at: closes, participants } = form.elements;
    if (closes.value < opens.value) throw new Failure(backwards);
    if (method === "PUT" && new Date(closes.value) <= new Date() && !confirm(past)) return;
    const edits = keptForms.get(form).edits();
    const fields = method === "PUT" ? [...form.querySelectorAll("[name]")] : [...edits.keys()];
    if (fields.some(({ name }) => name === "classes")) fields.push(participants); // no class and no name is everyone
    if (!(await save(form, method, valuesOf(fields)))) return;
    keptForms.get(form).markSaved(edits);
    await goTo(next);
  },

  liftFreeze: (form) => send("PATCH", form.action, { freeze_min: 0 }),

  async postNotice(form) {
    const sent = valuesOf(form.querySelectorAll("[name]"));
    await send("POST", form.action, sent);
    if (form.elements.text.value === sent.text) keptForms.get(form).discard();
  },

  moveClose: (form) => save(form, "PATCH", valuesOf([form.elements.closes_at])),

  giveMakeUp: (form) => fetchJson("PUT", form.action, valuesOf(form.querySelectorAll("[name]"))),

  async setMark(form) {
    const edits = keptForms.get(form).edits();
    const mark = await fetchJson("PUT", form.action, valuesOf(form.querySelectorAll("[name]")));
    keptForms.get(form).markSaved(edits);
    return mark;
  },

  async freeSeat(form) {
    const username = form.elements.username.value.trim();
    await send("DELETE", `${form.action}/${encodeURIComponent(username)}/session`);
    return { username };
  },

  async giveExtraTime(form) {
    const { username, extra_min: minutes } = form.elements;
    await send("PATCH", `${form.action}/${encodeURIComponent(username.value.trim())}`, valuesOf([minutes]));
    return { username: username.value, minutes: minutes.value };
  },
});

const problemRows = document.getElementById("problem-rows");
if (problemRows) editProblems(problemRows, problemRows.closest("form").elements.problems);
