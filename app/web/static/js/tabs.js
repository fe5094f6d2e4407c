// Tabs, by mouse and by arrow keys. The tiles of a result are tabs too.

import { on } from "./events.js";

const tabsBeside = (tab) => [...tab.closest("[role=tablist]").querySelectorAll("[role=tab]")];

export function selectTab(chosen) {
  for (const tab of tabsBeside(chosen)) {
    tab.setAttribute("aria-selected", tab === chosen);
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.dispatchEvent(new Event("tabselect", { bubbles: true }));
}

export function enableTabs() {
  on(document, "click", "[role=tab]", selectTab);
  on(document, "keydown", "[role=tab]", (tab, event) => {
    const tabs = tabsBeside(tab);
    const here = tabs.indexOf(tab);
    const index = { ArrowLeft: here - 1, ArrowRight: here + 1, Home: 0, End: -1 }[event.key];
    if (index === undefined || event.altKey) return;
    event.preventDefault();
    const next = tabs.at(index % tabs.length);
    selectTab(next);
    next.focus();
  });
}
