// Moves what 0.1.0 and 0.2.0 left in the browser, for all its users, into the store of unsaved text.

import { keysUnder, recall, remember, Unsaved } from "./storage.js";

const nameOf = (exam = "", problem, what = "python") =>
  what === "own input" ? `input/${problem}/${exam}/` : `code/${problem}/${exam}/${what}`;

/** By the old key after its owner: the new name and value. */
const MOVES = [
  // A problem editor's changes shared their prefix with the learners' drafts.
  [/^draft:([0-9a-f]{32})$/, (text, id) => text.startsWith('{"') && [`editor/${id}`, JSON.parse(text)]],
  [/^draft:(?:([^/:]+)\/)?([^:]+)(?::(.+))?$/, (text, ...parts) => [`draft/${nameOf(...parts)}`, { text, time: 0 }]],
  [/^versions:draft:(?:([^/:]+)\/)?([^:]+)(?::(.+))?$/, (text, ...parts) => [`history/${nameOf(...parts)}`, JSON.parse(text)]],
  [/^language:(?:[^/]+\/)?(.+)$/, (text, problem) => [`language/${problem}`, text]],
  [/^trial:(.+)$/, (text, id) => [`trial/${id}`, text]],
  [/^outbox:(.+)\/(.+)$/, (text, exam, problem) => [`outbox/${problem}/${exam}`, JSON.parse(text)]],
  [/^edit:([^:]+):(.+)$/s, (text, form, field) => [`form/${form}`, { [field]: JSON.parse(text) }]],
];

function move(key, area) {
  const [, kind, owner, rest] = key.match(/^(?:unstored:)?((?:versions:)?[a-z]+):(\d*|guest):(.*)$/s) ?? [];
  const [text, store] = [recall(key, area), new Unsaved(owner)];
  for (const [pattern, convert] of MOVES) {
    const found = `${kind}:${rest}`.match(pattern);
    let [name, value] = (found && convert(text, ...found.slice(1))) || [];
    if (!name) continue;
    const there = store.get(name);
    if (there?.time) {
      // It has been edited since the upgrade, so the old text is an earlier version.
      name = name.replace("draft", "history");
      value = [{ text, time: Date.now(), isRoutine: false }, ...(store.get(name) ?? []).filter((each) => each.text !== text)];
    }
    remember(key, null, area); // first, since a full storage has no room for both
    if (!store.set(name, kind === "edit" ? { ...there, ...value } : value)) remember(key, text, area);
    return;
  }
}

// A tab's own copies are newer than the shared ones.
for (const area of ["localStorage", "sessionStorage"]) {
  for (const key of keysUnder("", area)) move(key, area);
}
