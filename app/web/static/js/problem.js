// A problem's page: the draft, opening a file, running and submitting.

import { createEditor } from "./editor.js";
import { on } from "./events.js";
import { ResultPanel } from "./result.js";
import { fetchJson, fetchText, refresh } from "./server.js";
import { enableSplitter } from "./splitter.js";
import { Draft, recall, remember } from "./storage.js";
import { selectTab } from "./tabs.js";

const $ = (id) => document.getElementById(id);
const { problem, user, maxBytes, ...words } = $("workbench").dataset;

const starter = $("source").defaultValue;
const draft = new Draft(user, problem);
$("source").value = draft.load() ?? starter;
const editor = createEditor($("source"));
const panel = new ResultPanel($("result"), editor);
let busy = false;

function program() {
  if (!editor.text.trim()) throw new Error(words.empty);
  return { problem, source: editor.text, language: $("language").value };
}

function replaceCode(text) {
  if (text === editor.text) return;
  editor.replace(text);
  $("draft-status").textContent = words.replaced;
}

function chooseLanguage(name) {
  if ([...$("language").options].some((option) => option.value === name)) $("language").value = name;
}

function showPanel(kind, text) {
  $("workbench").classList.add("has-result");
  selectTab($("result-tab"));
  panel.notify(kind, text);
  editor.markLine(null);
}

function announceResult() {
  $("announcement").textContent = $("result").querySelector("[data-summary]")?.textContent ?? "";
  $("result").closest(".pane").scrollIntoView({ block: "nearest" });
}

/** One request at a time. The buttons are not `disabled`, which would lose the keyboard's place. */
async function attempt(waiting, action) {
  if (busy) return;
  const setBusy = (state) => {
    busy = state;
    for (const button of document.querySelectorAll("[data-action]")) button.setAttribute("aria-disabled", state);
  };
  setBusy(true);
  showPanel("waiting", waiting);
  $("announcement").textContent = "";
  await action().catch((error) => showPanel("error", error.message));
  setBusy(false);
}

function run(input) {
  attempt(words.running, async () => {
    panel.show(await fetchText("POST", `/fragments/problems/${problem}/runs`, { ...program(), ...input }));
    announceResult();
  });
}

function submit() {
  attempt(words.submitting, async () => {
    const { id } = await fetchJson("POST", "/api/v1/submissions", program());
    panel.follow(id, announceResult).then(refresh);
  });
}

async function openFile(file) {
  try {
    if (file.size > 4 * maxBytes) throw new Error(words.tooLarge); // in UTF-32 it is four times the size
    replaceCode(await fetchText("POST", "/fragments/source", file));
  } catch (error) {
    showPanel("error", error.message);
  }
}

function reopen(id) {
  history.replaceState(null, "", location.pathname);
  attempt(words.running, async () => {
    const submission = await fetchJson("GET", `/api/v1/submissions/${Number(id)}`);
    replaceCode(submission.source);
    chooseLanguage(submission.language);
    panel.follow(submission.id);
  });
}

editor.onChange(() => ($("draft-status").textContent = draft.save(editor.text) ? words.saved : words.notSaved));
chooseLanguage(recall("language") ?? "python");
$("language").addEventListener("change", () => remember("language", $("language").value));
$("reset").addEventListener("click", () => replaceCode(starter));
$("open").addEventListener("click", () => $("file").click());
$("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await openFile(target.files[0]);
  target.value = ""; // so that the same file can be opened again
});
$("run-samples")?.addEventListener("click", () => run({}));
$("run-own")?.addEventListener("click", () => run({ stdin: $("stdin").value }));
if (user) $("submit").addEventListener("click", submit);

on($("result"), "click", "[data-use-input]", (button) => {
  $("stdin").value = button.closest(".case").querySelector(".is-input code").textContent;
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
if (earlier && user) reopen(earlier);
