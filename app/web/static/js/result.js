// The panel that shows a run or a submission. The server draws it; this keeps it up to date.

import { on } from "./events.js";
import { fetchText, fill, notify } from "./server.js";
import { selectTab } from "./tabs.js";

const RETRY_MS = 2000;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class ResultPanel {
  /** `code` has markLine(line, message) and goToLine(line). */
  constructor(element, code) {
    this.element = element;
    this.code = code;
    on(element, "click", "[data-line]", (button) => code.goToLine(Number(button.dataset.line)));
    on(element, "click", "[data-counterexample]", (button) => this.findCounterexample(button));
    on(element, "click", "[role=tab]", (tile) => (this.chosenTile = tile.id));
    element.addEventListener("tabselect", () => this.reveal());
  }

  notify(kind, text) {
    this.stop();
    notify(this.element, kind, text);
  }

  show(html) {
    const focused = this.element.contains(document.activeElement) && document.activeElement.id;
    fill(this.element, html);
    const chosen = this.chosenTile && document.getElementById(this.chosenTile);
    if (chosen) selectTab(chosen);
    if (focused) document.getElementById(focused)?.focus();
    this.reveal();
  }

  /** Points at the line that raised, and scrolls each output to its first difference. */
  reveal(scope = this.element) {
    const fault = [...scope.querySelectorAll("[data-line]")].find((each) => !each.closest(".case[hidden]"));
    this.code.markLine(fault ? Number(fault.dataset.line) : null, fault?.dataset.error);
    for (const mark of scope.querySelectorAll(".case:not([hidden]) mark")) {
      const box = mark.closest("pre");
      box.scrollTo(mark.offsetLeft + mark.offsetWidth + 24 - box.clientWidth, mark.offsetTop - box.clientHeight / 2);
    }
  }

  /** Resolves when the submission is judged, or when the panel is given something else to show. */
  async follow(id) {
    this.stop();
    const events = (this.events = new EventSource(`/api/v1/submissions/${id}/events`));
    const expectNews = () => new Promise((resolve) => (this.wake = resolve));
    for (const type of ["case", "done", "error"]) events.addEventListener(type, () => this.wake());
    events.addEventListener("done", () => events.close());

    while (this.events === events) {
      // Cases that finish during the request are all drawn by the next one.
      const news = events.readyState === EventSource.CLOSED ? pause(RETRY_MS) : expectNews();
      const html = await fetchText("GET", `/fragments/submissions/${id}`).catch((error) => error);
      if (this.events !== events) return;
      if (html instanceof Error) {
        notify(this.element, "error", html.message);
        await pause(RETRY_MS);
        continue;
      }
      this.show(html);
      if (this.element.querySelector("[data-pending]")) await news;
      else this.stop();
    }
  }

  stop() {
    this.events?.close();
    this.wake?.();
    this.events = this.chosenTile = null;
  }

  async findCounterexample(button) {
    if (button.getAttribute("aria-disabled") === "true") return;
    const result = button.closest("[data-submission]");
    const target = result.querySelector(".counterexample");
    button.setAttribute("aria-disabled", true);
    notify(target, "waiting", button.dataset.waiting);
    try {
      fill(target, await fetchText("POST", `/fragments/submissions/${result.dataset.submission}/counterexample`));
      if (target.isConnected) this.reveal(target);
    } catch (error) {
      notify(target, "error", error.message);
    }
    button.removeAttribute("aria-disabled");
    target.scrollIntoView({ block: "nearest" });
  }
}
