// A problem's page: opening a file or an earlier submission, running and submitting.

import { movedLine } from "./changes.js";
import { whileBusy } from "./clicks.js";
import { DraftField } from "./draft_field.js";
import { Draft, draftsUnder } from "./drafts.js";
import { refresh, showFailure } from "./drawing.js";
import { createEditor } from "./editor.js";
import { on } from "./events.js";
import { handIn, unconfirmed } from "./outbox.js";
import { Program } from "./program.js";
import { ResultPanel } from "./result.js";
import { Failure, fetchJson, fetchText } from "./server.js";
import { user } from "./session.js";
import { enableSplitter } from "./splitter.js";
import { selectTab } from "./tabs.js";
import { TextField } from "./text_field.js";

const $ = (id) => document.getElementById(id);
const { problem, exam = "", maxBytes, ...words } = $("workbench").dataset;

const editor = createEditor($("source"));
const program = new Program(editor, $("language"), problem, exam);
const ownInput = new DraftField(new TextField($("stdin")), $("own"));
const [latestInput] = exam ? [] : draftsUnder(`input/${problem}/`);
ownInput.open(new Draft(`input/${problem}/${exam}/`), $("stdin").defaultValue, latestInput);

/** The source and language that the panel's result is about. The editor may have moved on. */
let judged = null;
const lineNow = (line) => line && judged && movedLine(line, judged.source, editor.text);
const isJudged = () => judged?.source === editor.text && judged.language === program.language.name;
let fault = {};

function noteEdits() {
  $("edited").hidden = !judged || judged.source === editor.text;
  editor.markLine(lineNow(fault.line), fault.message, true);
}

const panel = new ResultPanel($("result"), {
  markLine(line, message) {
    fault = { line, message };
    editor.markLine(lineNow(line), message);
  },
  goToLine: (line) => (lineNow(line) ? editor.goToLine(lineNow(line)) : alert(words.lineChanged)),
});

/** Shows in the panel that `action` is under way, or has failed. */
async function inPanel(waiting, action) {
  $("workbench").classList.add("has-result");
  $("announcement").textContent = "";
  selectTab($("result-tab"));
  panel.notify("waiting", waiting);
  [judged, fault] = [null, {}];
  noteEdits();
  await action().catch((error) => {
    panel.stop();
    showFailure($("result"), error);
  });
}

/** Makes one request at a time from `buttons`. */
const request = (waiting, action, buttons = $("result").closest(".pane")) => whileBusy(buttons, () => inPanel(waiting, action));

function announceResult() {
  $("announcement").textContent = $("result").querySelector("[data-summary]")?.textContent ?? "";
  $("result").closest(".pane").scrollIntoView({ block: "nearest" });
}

function programToJudge() {
  if (!editor.text.trim()) throw new Failure(words.empty);
  judged = { source: editor.text, language: program.language.name };
  return { problem, ...judged };
}

/** In an exam, Submit does not wait for a run: the deadline might pass meanwhile. */
function run(button, input) {
  const runAndShow = async () => {
    if (await panel.draw("POST", `/fragments/problems/${problem}/runs`, { ...programToJudge(), ...input })) announceResult();
  };
  request(words.running, runAndShow, exam ? button : undefined);
}

function submit() {
  if (panel.news && isJudged()) selectTab($("result-tab"));
  else request(words.submitting, async () => send({ ...programToJudge(), ...(exam && { exam }) }));
}

async function send(submission, mayBeStored) {
  const warn = (error) => panel.notify("error", error.code ? `${words.resending}\n${error.message}` : words.resending);
  const refuse = (error) => Promise.reject(new Failure(`${words.refused} ${error.message}`));
  const sent = exam ? handIn(submission, warn, mayBeStored).catch(refuse) : fetchJson("POST", "/api/v1/submissions", submission);
  const { id } = await sent;
  judged = submission;
  panel.follow(id, announceResult).then(refresh);
}

async function openFile(file) {
  if (file.size > 4 * maxBytes) throw new Failure(words.tooLarge); // in UTF-32 it is four times the size
  program.replace(await fetchText("POST", "/fragments/source", file), program.languageOfFile(file.name));
}

async function reopen(id) {
  history.replaceState(null, "", location.pathname);
  const { source, language } = await fetchJson("GET", `/api/v1/submissions/${id}`);
  program.replace(source, program.named(language));
  judged = { source: editor.text, language };
  panel.follow(id);
}

editor.onChange(() => queueMicrotask(noteEdits)); // after Ace has shifted its own marks
// Code that did not compile, and whose author then chooses another language, was written in that one.
$("language").addEventListener("change", () => program.followMenu(isJudged() && panel.state.verdict === "CE"));
// A result shows more once its exam is over.
addEventListener("examphase", () => panel.state.submission && !panel.news && panel.follow(panel.state.submission));
$("reset").addEventListener("click", () => program.replace(program.language.starter));
$("open").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]).catch((error) => inPanel("", () => Promise.reject(error)));
  target.value = ""; // so that the same file can be opened again
});
on($("workbench"), "click", "#run-samples", (button) => run(button, {}));
on($("workbench"), "click", "#run-own", (button) => run(button, { stdin: $("stdin").value }));
on($("workbench"), "click", "button#submit", submit);

on($("result"), "click", "[data-use-input]", (button) => {
  ownInput.replace(button.dataset.useInput);
  selectTab($("own-tab"));
  $("run-own").focus();
});

function handleShortcut(event) {
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.isComposing) return;
  if (event.key === "Enter" && event.target.closest("a")) return; // that opens a link in a new tab
  const runButton = ($("own").hidden && $("run-samples")) || $("run-own");
  const button = { Enter: $("submit"), "'": runButton }[event.key];
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) button.click();
}

document.addEventListener("keydown", handleShortcut, { capture: true });
document.querySelectorAll(".splitter").forEach(enableSplitter);

const earlier = new URLSearchParams(location.search).get("submission");
const unsent = exam && unconfirmed(problem, exam);
if (unsent) request(words.submitting, () => send(unsent, true));
else if (earlier && user) request(words.running, () => reopen(Number(earlier)));
