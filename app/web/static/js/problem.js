// A problem's page: opening a file or an earlier submission, running and submitting.

import { movedLine } from "./changes.js";
import { whileBusy } from "./clicks.js";
import { DraftField } from "./draft_field.js";
import { Draft } from "./drafts.js";
import { createEditor } from "./editor.js";
import { on } from "./events.js";
import { Outbox } from "./outbox.js";
import { Program } from "./program.js";
import { ResultPanel } from "./result.js";
import { fetchJson, fetchText, refresh } from "./server.js";
import { enableSplitter } from "./splitter.js";
import { selectTab } from "./tabs.js";
import { TextField } from "./text_field.js";

const $ = (id) => document.getElementById(id);
const { problem, exam, draftScope, user, maxBytes, ...words } = $("workbench").dataset;

const editor = createEditor($("source"));
const program = new Program(editor, $("language"), user, draftScope);
const ownInput = new DraftField(new TextField($("stdin")), $("own"));
ownInput.open(new Draft(user, draftScope, "own input"), $("stdin").defaultValue);

const outbox = exam && new Outbox(user, draftScope);
let latestAction = null;

/** The source and language that the panel's result is about. The editor may have moved on. */
let judged = null;
const lineNow = (line) => line && judged && movedLine(line, judged.source, editor.text);
const isJudged = () => judged?.source === editor.text && judged.language === program.language.name;
const noteEdits = () => ($("edited").hidden = !judged || judged.source === editor.text);

const panel = new ResultPanel($("result"), {
  markLine: (line, message) => editor.markLine(lineNow(line), message),
  goToLine: (line) => (lineNow(line) ? editor.goToLine(lineNow(line)) : alert(words.lineChanged)),
});

function showPanel(kind, text) {
  $("workbench").classList.add("has-result");
  selectTab($("result-tab"));
  panel.notify(kind, text);
  editor.markLine(null);
  judged = null;
  noteEdits();
}

function announceResult() {
  $("announcement").textContent = $("result").querySelector("[data-summary]")?.textContent ?? "";
  $("result").closest(".pane").scrollIntoView({ block: "nearest" });
}

/** Makes one request at a time from `buttons`, and shows in the panel that it is under way or has failed.
 * `action` gets a function that tells whether the panel is still its own. */
function attempt(waiting, action, buttons = $("result").closest(".pane")) {
  whileBusy(buttons, async () => {
    latestAction = action;
    const isLatest = () => latestAction === action;
    showPanel("waiting", waiting);
    $("announcement").textContent = "";
    await action(isLatest).catch((error) => isLatest() && showPanel("error", error.message));
  });
}

function programToJudge() {
  if (!editor.text.trim()) throw new Error(words.empty);
  judged = { source: editor.text, language: program.language.name };
  return { problem, ...judged };
}

/** In an exam, Submit does not wait for a run: the deadline might pass meanwhile. */
function run(button, input) {
  const runAndShow = async (isLatest) => {
    const html = await fetchText("POST", `/fragments/problems/${problem}/runs`, { ...programToJudge(), ...input });
    if (!isLatest()) return;
    panel.show(html);
    announceResult();
  };
  attempt(words.running, runAndShow, exam ? button : undefined);
}

function submit() {
  if (panel.isFollowing && isJudged()) return selectTab($("result-tab"));
  attempt(words.submitting, async () => {
    const submission = programToJudge();
    follow(await (exam ? handIn({ ...submission, exam }) : fetchJson("POST", "/api/v1/submissions", submission)));
  });
}

const follow = ({ id }) => void panel.follow(id, announceResult).then(refresh);

function handIn(submission, mayBeStored) {
  const warn = (error) => panel.notify("error", error.code ? `${words.resending}\n${error.message}` : words.resending);
  return outbox.send(submission, warn, mayBeStored).catch((error) => {
    throw new Error(`${words.refused} ${error.message}`);
  });
}

async function openFile(file) {
  try {
    if (file.size > 4 * maxBytes) throw new Error(words.tooLarge); // in UTF-32 it is four times the size
    program.replace(await fetchText("POST", "/fragments/source", file), program.languageOfFile(file.name));
  } catch (error) {
    showPanel("error", error.message);
  }
}

function reopen(id) {
  history.replaceState(null, "", location.pathname);
  attempt(words.running, async () => {
    const { source, language } = await fetchJson("GET", `/api/v1/submissions/${id}`);
    program.replace(source, program.named(language));
    judged = { source: editor.text, language };
    panel.follow(id);
  });
}

editor.onChange(noteEdits);
$("reset").addEventListener("click", () => program.reset());
$("open").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]);
  target.value = ""; // so that the same file can be opened again
});
$("run-samples")?.addEventListener("click", () => run($("run-samples"), {}));
$("run-own")?.addEventListener("click", () => run($("run-own"), { stdin: $("stdin").value }));
if (user) $("submit").addEventListener("click", submit);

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
const unconfirmed = outbox?.unconfirmed;
if (unconfirmed) attempt(words.submitting, async () => follow(await handIn(unconfirmed, true)));
else if (earlier && user) reopen(Number(earlier));
