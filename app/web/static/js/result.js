// The panel that shows a run or a submission. The server draws it; this keeps it up to date.

import "./inspection.js";
import { attempt, draw, notify, showFailure } from "./drawing.js";
import { on } from "./events.js";
import { News } from "./news.js";
import { pause, RETRY_MS, send } from "./server.js";
import { selectTab } from "./tabs.js";

// Finished cases are drawn together, after a rest that is longer when the server is slow to answer.
const LEAST_REST_MS = 300;
const REST_FACTOR = 10;

export class ResultPanel {
  /** `code` has markLine(line, message) and goToLine(line). */
  constructor(element, code) {
    Object.assign(this, { element, code });
    const part = (selector) => element.querySelector(selector);
    on(element, "click", "[data-line]", (button) => code.goToLine(Number(button.dataset.line)));
    on(element, "click", "[role=tab]", (tile) => (this.chosenTile = tile.id));
    on(element, "click", "[data-cancel]", (button) =>
      attempt(button, part(".failure"), () => send("POST", `/api/v1/submissions/${this.state.submission}/cancel`)),
    );
    on(element, "change", "#case-page", ({ value }) => {
      Object.assign(this, { casePage: value, chosenTile: null });
      this.drawSubmission(this.state.submission).catch((error) => showFailure(part(".failure"), error));
    });
    on(element, "click", "[data-counterexample]", (button) => {
      const target = part(".counterexample");
      attempt(button, target, async () => {
        await draw(target, "POST", `/fragments/submissions/${this.state.submission}/counterexample`);
        if (target.isConnected) this.reveal(target);
        target.scrollIntoView({ block: "nearest" });
      });
    });
    element.addEventListener("tabselect", () => this.reveal());
  }

  /** The `verdict` that is shown, and of a submission, its id as `submission` and whether it is `pending`. */
  get state() {
    return this.element.querySelector(".result-head")?.dataset ?? {};
  }

  notify(kind, text) {
    this.stop();
    notify(this.element, kind, text);
  }

  /** Takes a request, and resolves to whether its answer is shown. */
  async draw(...request) {
    if (!(await draw(this.element, ...request))) return false;
    const chosen = this.chosenTile && document.getElementById(this.chosenTile);
    if (chosen) selectTab(chosen);
    this.reveal();
    return true;
  }

  drawSubmission(id) {
    return this.draw("GET", `/fragments/submissions/${id}${this.casePage ? `?page=${this.casePage}` : ""}`);
  }

  /** Points at the line that raised, and scrolls each output to its first difference. */
  reveal(scope = this.element) {
    const fault = [...scope.querySelectorAll("[data-line][data-error]")].find((each) => !each.closest(".case[hidden]"));
    this.code.markLine(fault ? Number(fault.dataset.line) : null, fault?.dataset.error);
    for (const mark of scope.querySelectorAll(".case:not([hidden]) mark")) {
      const box = mark.closest("pre");
      box.scrollTo(mark.offsetLeft + mark.offsetWidth + 24 - box.clientWidth, mark.offsetTop - box.clientHeight / 2);
    }
  }

  /** Draws a submission until it is judged, or until the panel is given something else to show.
   * `onVerdict` is called as soon as the verdict is known, and again with the score. */
  async follow(id, onVerdict) {
    this.stop();
    const news = (this.news = new News(id));
    let isKnown = false;
    while (this.news === news) {
      const began = performance.now();
      news.clear();
      if (!(await this.drawSubmission(id).catch((error) => showFailure(this.element, error)))) {
        await pause(RETRY_MS);
        continue;
      }
      const { verdict, pending } = this.state;
      if (verdict && !(isKnown && pending)) onVerdict?.();
      isKnown = Boolean(verdict);
      if (pending) await news.next(Math.max(LEAST_REST_MS, REST_FACTOR * (performance.now() - began)));
      else this.stop(true);
    }
  }

  stop(keepsChoices) {
    this.news?.close();
    this.news = null;
    if (!keepsChoices) this.chosenTile = this.casePage = null;
  }
}
