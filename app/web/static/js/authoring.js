// The problem editor: moves between its parts, adds and removes things, and starts and follows its jobs.

import { bindEditor, bindFields, setValue, showSaving } from "./authoring_fields.js";
import { markFindings, placeNamed, showAge } from "./authoring_findings.js";
import { Saver } from "./authoring_saving.js";
import { attempt, draw, notify, refresh, release, showFailure } from "./drawing.js";
import { on } from "./events.js";
import { filledIn, goTo, handleForms } from "./forms.js";
import { followJob } from "./jobs.js";
import { Failure, fetchJson, send } from "./server.js";
import { unsaved } from "./storage.js";

const FILES_PER_REQUEST = 200;

const byId = (id) => document.getElementById(id);
const [root, part, notice, publishing] = ["draft", "part", "notice", "publishing"].map(byId);
const saver = new Saver(root.dataset);
const fragments = `/fragments/drafts/${root.dataset.id}`;
const trialKey = `trial/${root.dataset.id}`;
let showing = Promise.resolve();

/** Draws the part that `query` names from the draft as it is now, one request after another. */
function show(query = location.search) {
  return (showing = showing.then(() => drawPart(query)).catch((error) => showFailure(notice, error)));
}

async function drawPart(query) {
  const wanted = new URLSearchParams(query);
  const [name, at] = [wanted.get("part") ?? byId("parts").firstElementChild.dataset.part, wanted.get("at") ?? ""];
  const focused = part.contains(document.activeElement) && document.activeElement.id;
  part.inert = true; // or what is typed now would be missing from what arrives
  try {
    await saver.flush();
    release(part); // its fields may differ from the HTML that they came from
    await draw(part, "GET", `${fragments}/parts/${encodeURIComponent(name)}?${new URLSearchParams({ at })}`);
  } finally {
    part.inert = false;
  }
  history.replaceState(null, "", `?${new URLSearchParams({ part: name, at })}`);
  for (const tab of byId("parts").children) tab.ariaCurrent = tab.dataset.part === name ? "page" : null;
  saver.revision = Number(part.querySelector("[data-revision]").dataset.revision);
  bindFields(part, saver);
  if (byId("trial-source")) bindTrial();
  markFindings();
  showAge(saver.revision);
  if (focused !== false) (byId(focused) ?? part).focus({ preventScroll: true });
}

async function showPlace(name, at, place) {
  await show(new URLSearchParams({ part: name, at }));
  const element = placeNamed(place);
  element?.scrollIntoView({ block: "nearest" });
  element?.querySelector(".ace_text-input, [data-field]:not([hidden])")?.focus();
}

function bindTrial() {
  const mode = () => byId("language").selectedOptions[0]?.dataset.mode;
  byId("trial-source").value = unsaved.get(trialKey) ?? "";
  const editor = bindEditor(byId("trial-source"), mode(), (text) => unsaved.set(trialKey, text));
  byId("language").addEventListener("change", () => editor.setMode(mode()));
}

/** Refuses to go on with a draft that differs from what the page shows. */
async function saveAll() {
  await saver.flush();
  if (saver.state === "saving") await saver.flush();
  if (saver.unsaved.size) throw new Failure(root.dataset[saver.state]);
}

async function change(method, path, body) {
  await saveAll();
  const changed = await fetchJson(method, `${saver.api}/${path}`, body).catch(async (error) => {
    if (error.code === "draft_changed") await show();
    throw error;
  });
  saver.advance(changed);
  return changed;
}

/** Runs what a control asks for, and shows a refusal in `output`. */
function act(control, action, output = notice) {
  if (control.dataset.question && !confirm(control.dataset.question)) return;
  attempt(control, output, () => saveAll().then(action));
}

async function follow(id) {
  notify(byId("findings"));
  markFindings();
  await followJob(id, byId("progress"));
  await draw(byId("findings"), "GET", `${fragments}/outcome`);
  markFindings();
  showAge(saver.revision);
  if (!byId("findings").querySelector("[data-published]")) return;
  byId("address")?.remove();
  Object.assign(publishing.elements.visibility.options[0], { hidden: false, disabled: false, selected: true });
}

async function work(path, body) {
  await follow((await change("POST", path, body)).id);
  if (/^(answers|generate)/.test(path)) await show();
}

async function addCaseFiles(files) {
  const options = { folder: byId("group").value, encoding: part.querySelector("[name=encoding]").value };
  const remarks = [];
  try {
    for (let done = 0; done < files.length; done += FILES_PER_REQUEST) {
      notify(notice, "waiting", filledIn(root.dataset.uploading, { done, total: files.length }));
      const body = new FormData();
      for (const file of files.slice(done, done + FILES_PER_REQUEST)) body.append("files", file);
      const query = new URLSearchParams({ ...options, seen: saver.revision });
      remarks.push(...(await change("POST", `case-files?${query}`, body)).remarks);
    }
  } finally {
    await show();
  }
  const received = filledIn(root.dataset.uploaded, { total: files.length });
  notify(notice, remarks.length ? "warning" : "good", [received, ...remarks.slice(0, 20)].join("\n"));
}

on(root, "click", "a[data-go]", (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  notify(notice);
  const query = new URLSearchParams(link.search);
  showPlace(query.get("part"), query.get("at") ?? "", link.dataset.to ?? `file:${query.get("at")}`).then(refresh);
});
on(root, "click", "[data-work]", (button) => act(button, () => work(button.dataset.work), byId("outcome")));
on(root, "click", "#add-offers", (button) =>
  act(button, async () => {
    await change("POST", "offered-cases");
    await work("verify");
    await show();
  }, byId("outcome")),
);
on(part, "click", "#submit-trial", (button) =>
  act(button, () => work("try", { source: unsaved.get(trialKey) ?? "", language: byId("language").value }), byId("trial")),
);
on(part, "click", "[data-add-case]", (button) =>
  act(button, async () => {
    const folder = button.dataset.addCase || byId("group").value;
    const { name } = await change("POST", `cases?${new URLSearchParams({ folder })}`);
    await showPlace("cases", name, `case:${name}`);
  }),
);
on(part, "click", "[data-add-program]", (button) =>
  act(button, async () => {
    const role = button.dataset.addProgram;
    const { name } = await change("POST", "programs", { role, language: button.parentElement.querySelector("select")?.value });
    await (role === "mistake" ? showPlace("mistakes", name, `mistake:${name}`) : showPlace("programs", "", role));
  }),
);
on(part, "click", "[data-remove]", (button) =>
  act(button, async () => {
    const row = button.closest(".case-row");
    const beside = [row?.previousElementSibling, row?.nextElementSibling].find((each) => each?.matches(".case-row"));
    await change("DELETE", `${button.dataset.remove}?seen=${saver.revision}`);
    await show(beside ? { part: "cases", at: beside.dataset.place.replace("case:", "") } : location.search);
  }),
);

on(part, "change", "#case-page", ({ value }) => show({ part: "cases", at: value }));
on(part, "change", "#case-files", (input) => act(input, () => addCaseFiles([...input.files])));
on(part, "change", "#kind", ({ value }) => {
  byId("signature").hidden = !value;
  byId("driver").hidden = !value;
  setValue(byId("signature").querySelector("input"), value);
});
on(part, "change", "#languages", (group) => {
  const ticked = [...group.querySelectorAll(":checked")].map(({ value }) => value);
  setValue(group.querySelector("[data-field]"), ticked.join(", "));
});
for (const type of ["dragover", "dragleave", "drop"]) {
  on(part, type, "[data-drop]", (zone, event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    zone.classList.toggle("is-dropping", type === "dragover");
    const files = [...event.dataTransfer.files]; // they are gone once this handler returns
    if (type === "drop") act(zone, () => addCaseFiles(files));
  });
}
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  saver.flush();
});

handleForms({
  async publishDraft(form) {
    await saveAll();
    const visibility = form.elements.visibility.value || null;
    const publish = (overwrite) => work(`publish?seen=${saver.revision}`, { visibility, overwrite });
    await publish(false).catch((error) => {
      if (error.code !== "draft_outdated" || !confirm(`${error.message} ${form.dataset.question}`)) throw error;
      return publish(true);
    });
  },

  async discardDraft() {
    await saver.flush();
    await send("DELETE", `${saver.api}?seen=${saver.revision}`).catch(async (error) => {
      await show();
      throw error;
    });
    for (const name of saver.unsaved.keys()) saver.settle(name, false);
    unsaved.set(trialKey, null);
    await goTo("/admin");
  },

  async addFile({ elements: { path, file } }) {
    const address = path.value.split("/").map(encodeURIComponent).join("/");
    if (file.files.length || !Object.hasOwn((await fetchJson("GET", saver.api)).files, path.value)) {
      await change("PUT", `files/${address}?seen=${saver.revision}`, file.files[0] ?? new Blob());
    }
    await showPlace("files", path.value, `file:${path.value}`);
  },
});

showSaving(root, saver, (name) => (name === "slug" ? location.reload() : show()));
saver.addEventListener("change", () => showAge(saver.revision));
bindFields(publishing, saver);
show().then(() => root.dataset.job && follow(root.dataset.job));
