// A learner's exam pages: the clock, starting an exam, and mock papers.

import { refresh } from "./drawing.js";
import { ExamClock } from "./exam_clock.js";
import { goTo, handleForms } from "./forms.js";
import { fetchJson, pause, RETRY_MS, send } from "./server.js";
import { recall, remember } from "./storage.js";

// A problem's page is costly and has little to update, so a class spreads these requests out.
const SPREAD_MS = document.querySelector("#workbench, #quiz") ? 15_000 : 0;

/** Whoever's own time has ended, or begun again, must see it at once. */
async function catchUp(isNewPhase) {
  foldNotices();
  await pause(Math.random() * SPREAD_MS * (isNewPhase ? 0.2 : 1));
  while (!(await refresh())) await pause(RETRY_MS);
  if (isNewPhase) dispatchEvent(new Event("examphase"));
}

const news = document.getElementById("news");
const clock = news && new ExamClock(news, catchUp);
const log = document.getElementById("exam-notices");
const FOLDED = `notices/${document.body.dataset.user}/${news?.dataset.exam}`;

/** Notices stay folded on every page of the exam, until a newer one comes. */
function foldNotices() {
  log.parentElement.open = Number(log.dataset.latest) > Number(recall(FOLDED, "sessionStorage") ?? -2);
  log.scrollTop = 0;
}

if (news) {
  foldNotices();
  log.parentElement.addEventListener("toggle", ({ target }) => remember(FOLDED, target.open ? null : log.dataset.latest, "sessionStorage"));
}

handleForms({
  async send(form) {
    await send("POST", form.action);
    clock.askAgain();
  },

  /** The page is loaded anew, which tells the browser's other tabs to close what they show. */
  async enterLab(form) {
    await send("POST", form.action, Object.fromEntries(new FormData(form)));
    await goTo(form.dataset.next);
  },

  async startMock(form) {
    const given = new FormData(form);
    const problems = given.getAll("problem").map((problem) => ({ problem }));
    const paper = { duration_min: Number(given.get("duration_min")), count: Number(given.get("count")) };
    const { slug } = await fetchJson("POST", form.action, problems.length ? { ...paper, problems } : paper);
    await goTo(`/exams/${slug}`);
  },

  async startPaper(form) {
    const { slug } = await fetchJson("POST", form.action, { paper: form.dataset.paper });
    await goTo(`/exams/${slug}`);
  },

  async deleteMock(form) {
    clock.stop();
    await send("DELETE", form.action);
    await goTo("/exams");
  },
});
