// A quiz's page. Each answer is kept in the browser until the server has it. In an exam it is sent at once, and
// alone, so that a second tab or device undoes nothing. It names its version, since a teacher may edit meanwhile.

import { attempt, notify, showFailure } from "./drawing.js";
import { filledIn, goTo } from "./forms.js";
import { isRefusal } from "./outbox.js";
import { fetchJson, pause, RETRY_MS } from "./server.js";
import { askBeforeLeaving, unsaved } from "./storage.js";

const TYPING_MS = 400;

const byId = (id) => document.getElementById(id);
const [form, about, status, handIn] = ["quiz", "about", "saving", "hand-in"].map(byId);
const { problem, exam } = form.dataset;
const { version, closed } = about.dataset;
const isClosed = closed === "1";
const questions = [...form.querySelectorAll("fieldset")];
const prefix = `quiz/${exam}/${problem}/`;
let [isSending, timer] = [false, 0];

const kept = () => unsaved.under(prefix).map(([, change]) => change);
const nameOf = (change) => `${prefix}${change.version}/${change.index}`;
const isLate = () => byId("exam-clock")?.dataset.phase === "late" && byId("exam-late").childElementCount > 0;
const post = (body) => fetchJson("POST", "/api/v1/submissions", { problem, ...body }, { timeoutMs: 10_000 });

function answerOf({ elements: [...inputs] }) {
  if (inputs[0].type === "text") return inputs[0].value.trim() || null;
  const chosen = inputs.filter((input) => input.checked).map((input) => Number(input.value));
  return chosen.length ? chosen : null;
}

function show(question, answer) {
  for (const input of question.elements) {
    if (input.type !== "text") input.checked = answer?.includes(Number(input.value)) ?? false;
    else if (input !== document.activeElement) input.value = answer ?? "";
  }
}

/** Shows what is kept here, and otherwise what the server has, if that is given. */
function showAll(saved) {
  for (const question of questions) {
    const change = !isClosed && unsaved.get(nameOf({ version, index: question.name }));
    if (change || saved) show(question, change ? change.answer : saved[question.name]);
  }
  byId("answered").textContent = filledIn(form.dataset.progress, { answered: questions.filter(answerOf).length, count: questions.length });
}

/** Sends the changes to the oldest version that has any, and forgets those that have not changed since. */
async function sendSome() {
  const oldest = Math.min(...kept().map((change) => change.version));
  const changes = kept().filter((change) => Number(change.version) === oldest);
  const answers = Object.fromEntries(changes.map(({ index, answer }) => [index, answer]));
  const stored = await post({ exam, problem_version: oldest, answers });
  for (const change of changes) {
    if (JSON.stringify(unsaved.get(nameOf(change))) === JSON.stringify(change)) unsaved.set(nameOf(change), null);
  }
  if (stored.problem_version === Number(version)) showAll(stored.answers);
  else about.dataset.version = stored.problem_version;
}

/** Work that was on time becomes late only if the pupil asks for it. */
async function save(mayBeLate) {
  if (isSending) return;
  isSending = true;
  try {
    if (kept().length) notify(status, "waiting", form.dataset.saving);
    while (kept().length && !isClosed && (mayBeLate || !isLate())) {
      await sendSome().catch((error) => {
        if (isRefusal(error)) throw error;
        notify(status, "warning", form.dataset.offline);
        return pause(RETRY_MS * (0.25 + Math.random() / 2));
      });
    }
    const count = kept().length;
    if (handIn) handIn.hidden = !count;
    if (count) notify(status, "warning", isClosed ? filledIn(form.dataset.missed, { count }) : form.dataset.late);
    else notify(status, "good", !isClosed && questions.some(answerOf) && form.dataset.saved);
  } catch (error) {
    showFailure(status, error);
  } finally {
    isSending = false;
  }
  if (about.dataset.version !== version || about.dataset.closed !== closed) location.reload();
}

async function check() {
  const answers = Object.fromEntries(questions.map((question) => [question.name, answerOf(question)]));
  const { id } = await post({ problem_version: Number(version), answers });
  for (const change of kept()) unsaved.set(nameOf(change), null);
  await goTo(`/submissions/${id}`);
}

form.addEventListener("input", ({ target }) => {
  const question = target.closest("fieldset");
  const change = { version, index: question.name, answer: answerOf(question) };
  unsaved.set(nameOf(change), change);
  showAll();
  if (!exam) return;
  notify(status, "waiting", form.dataset.saving);
  clearTimeout(timer);
  timer = setTimeout(save, target.type === "text" ? TYPING_MS : 0);
});
form.addEventListener("submit", (event) => event.preventDefault());
handIn?.addEventListener("click", () => (exam ? save(true) : attempt(handIn, status, check)));
byId("answered").addEventListener("click", () => questions.find((question) => !answerOf(question))?.elements[0].focus());

showAll();
if (exam) {
  askBeforeLeaving(() => isSending);
  new MutationObserver(() => save()).observe(about, { attributes: true });
  save();
}
