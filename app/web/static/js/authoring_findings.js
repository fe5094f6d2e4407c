// Repeats each finding at the field or case that it is about, and counts them on the editor's tabs.

const findings = document.getElementById("findings");

export const placeNamed = (name) => document.querySelector(`#part [data-place="${CSS.escape(name)}"]`);

export function markFindings() {
  for (const mark of document.querySelectorAll("#part .mark")) mark.remove();
  for (const link of findings.querySelectorAll("[data-to]")) {
    const [finding, place] = [link.closest("[data-finding]"), placeNamed(link.dataset.to)];
    if (!place) continue;
    const mark = document.createElement("span");
    mark.className = `mark notice ${finding.dataset.finding}`;
    mark.textContent = finding.firstElementChild.textContent;
    if (place.matches("label")) place.append(mark);
    else place.firstElementChild.after(mark);
  }
  for (const tab of document.querySelectorAll("#parts a")) {
    const count = findings.querySelectorAll(`[data-finding]:has([data-in="${tab.dataset.part}"])`).length;
    if (count) tab.dataset.count = count;
    else delete tab.dataset.count;
  }
  const trial = document.getElementById("last-trial");
  document.getElementById("trial")?.replaceChildren(trial?.content.cloneNode(true) ?? "");
}

/** Says so if the findings of a check are older than the draft. */
export function showAge(revision) {
  const note = findings.querySelector("[data-as-of]");
  if (note) note.hidden = Number(note.dataset.asOf) >= revision;
}
