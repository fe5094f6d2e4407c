// What every page has: tabs, copy buttons, boxes that unfold, local times, and lists that follow the judge.

import "./drafts.js"; // on any page, so that a guest's drafts go to the first person who logs in
import { guardClicks } from "./clicks.js";
import { localiseTimes, refresh } from "./drawing.js";
import { on } from "./events.js";
import { adaptMath } from "./math.js";
import { pause } from "./server.js";
import { PASSWORDS, remember } from "./storage.js";
import { enableTabs } from "./tabs.js";

const REFRESH_MS = 3000;
const REST_FACTOR = 20; // a server that is slow to answer is asked less often

/** navigator.clipboard does not exist over plain HTTP, whereas this works everywhere. */
function copy(element) {
  // biome-ignore lint/performance/useDomNodeTextContent: only innerText puts tabs between cells
  const text = element.matches("table") ? element.innerText : element.textContent;
  const supply = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  getSelection().selectAllChildren(element);
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  if (copied) getSelection().removeAllRanges();
  return copied;
}

on(document, "click", "[data-copy]", (button) => {
  const label = button.querySelector("[data-label]");
  const { copied, notCopied } = document.body.dataset;
  label.dataset.label ||= label.textContent;
  label.textContent = copy(button.closest("[data-copyable]").querySelector("[data-text]")) ? copied : notCopied;
  button.focus();
  setTimeout(() => (label.textContent = label.dataset.label), 1500);
});

on(document, "click", "[data-unfold]", (button) => {
  const isUnfolded = button.closest(".text-box").classList.toggle("is-unfolded");
  button.setAttribute("aria-expanded", isUnfolded);
  if (!isUnfolded) button.scrollIntoView({ block: "nearest" });
});

on(document, "submit", "form[action='/logout']", () => remember(PASSWORDS, null, "sessionStorage"));

/** Refreshes a page that has data-refresh-s that often, and any other while it lists work that is being judged. */
async function keepFresh() {
  const everyMs = 1000 * document.querySelector("[data-refresh-s]")?.dataset.refreshS;
  for (let tookMs = 0; ; ) {
    await pause(Math.max(everyMs || REFRESH_MS, Math.min(REST_FACTOR * tookMs, 30_000)));
    const began = performance.now();
    if (!document.hidden && (everyMs || document.querySelector("[data-refreshed] .is-pending"))) await refresh();
    tookMs = performance.now() - began;
  }
}

guardClicks();
enableTabs();
localiseTimes(document);
adaptMath();
keepFresh();
