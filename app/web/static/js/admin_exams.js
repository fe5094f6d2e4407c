// The teachers' forms for exams.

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

const keptForm = document.querySelector("form[data-drafts]");
const kept = keptForm && new KeptForm(keptForm);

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
    kept.keep();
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
  if (name === "classes") return new FormData(form).getAll(name);
  if (name === "participants") return value.match(/[^\s,，、;；]+/g);
  if (type === "datetime-local") return new Date(value).toISOString();
  if (type === "number") return value ? Number(value) : null;
  return type === "checkbox" ? checked : value;
}

const valuesOf = (fields) => Object.fromEntries([...fields].map((field) => [field.name, toSend(field)]));

/** Closing opens the hints to the class, which cannot be taken back, so a mistyped date must not do it. */
const mayClose = ({ dataset, elements }) => new Date(elements.closes_at.value) > new Date() || confirm(dataset.past);

handleForms({
  /** An edit sends only what was changed, so that it undoes nobody else's. */
  async saveExam(form) {
    const { method, next, backwards } = form.dataset;
    const { opens_at: opens, closes_at: closes, participants } = form.elements;
    if (closes.value < opens.value) throw new Failure(backwards);
    const edits = kept.edits();
    if (edits.has(closes) && !mayClose(form)) return;
    const fields = method === "PUT" ? [...form.querySelectorAll("[name]")] : [...edits.keys()];
    if (fields.some(({ name }) => name === "classes")) fields.push(participants); // no class and no name is everyone
    await send(method, form.action, valuesOf(fields));
    kept.markSaved(edits);
    await goTo(next);
  },

  async postNotice(form) {
    const { text } = form.elements;
    const sent = text.value;
    await send("POST", form.action, { text: sent });
    if (text.value === sent) kept.discard();
  },

  moveClose: (form) => mayClose(form) && fetchJson("PATCH", form.action, valuesOf([form.elements.closes_at])),

  async giveExtraTime(form) {
    const { username, extra_min: minutes } = form.elements;
    await send("PATCH", `${form.action}/${encodeURIComponent(username.value.trim())}`, valuesOf([minutes]));
    return { username: username.value, minutes: minutes.value };
  },

  async deleteExam(form) {
    await send("DELETE", form.action);
    await goTo("/admin/exams");
  },
});

const problemRows = document.getElementById("problem-rows");
if (problemRows) editProblems(problemRows, keptForm.elements.problems);
