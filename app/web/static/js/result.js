// The panel that shows a run or a submission. The server draws it; this keeps it up to date.

import "./inspection.js";
import { whileBusy } from "./clicks.js";
import { on } from "./events.js";
import { News, pause, RETRY_MS } from "./news.js";
import { fetchText, fill, notify, send } from "./server.js";
import { selectTab } from "./tabs.js";

// Finished cases are drawn together, after a rest that is longer when the server is slow to answer.
const LEAST_REST_MS = 300;
const REST_FACTOR = 10;

export class ResultPanel {
  /** `code` has markLine(line, message) and goToLine(line). */
  constructor(element, code) {
    this.element = element;
    this.code = code;
    this.news = null;
    this.drawn = new WeakMap(); // each part's HTML as it came from the server
    this.rememberParts();
    on(element, "click", "[data-line]", (button) => code.goToLine(Number(button.dataset.line)));
    on(element, "click", "[data-counterexample]", (button) => whileBusy(button, () => this.findCounterexample(button)));
    on(element, "click", "[data-cancel]", (button) => whileBusy(button, () => this.cancel(button)));
    on(element, "change", "#case-page", (select) => this.turnPage(select));
    on(element, "click", "[role=tab]", (tile) => (this.chosenTile = tile.id));
    element.addEventListener("tabselect", () => this.reveal());
  }

  notify(kind, text) {
    this.stop();
    notify(this.element, kind, text);
  }

  show(html) {
    const focused = this.element.contains(document.activeElement) && document.activeElement.id;
    if (!this.replaceChangedParts(html)) fill(this.element, html);
    this.rememberParts();
    const chosen = this.chosenTile && document.getElementById(this.chosenTile);
    if (chosen) selectTab(chosen);
    if (focused) (document.getElementById(focused) ?? this.element).focus({ preventScroll: true });
    this.reveal();
  }

  /** Leaves alone a button that is being pressed, and a counterexample. False if this is another result. */
  replaceChangedParts(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[data-submission]");
    const result = fresh && this.element.querySelector(`[data-submission="${fresh.dataset.submission}"]`);
    if (!result) return false;
    result.dataset.verdict = fresh.dataset.verdict;
    result.toggleAttribute("data-pending", fresh.hasAttribute("data-pending"));
    for (const part of fresh.querySelectorAll("[data-part]")) {
      const old = result.querySelector(`[data-part=${part.dataset.part}]`);
      if (this.drawn.get(old) !== part.innerHTML) old.replaceWith(part);
    }
    return true;
  }

  rememberParts() {
    for (const part of this.element.querySelectorAll("[data-part]")) {
      if (!this.drawn.has(part)) this.drawn.set(part, part.innerHTML);
    }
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

  /** Draws a submission until it is judged, or until the panel is given something else to show.
   * `onVerdict` is called as soon as the verdict is known, and again with the score. */
  async follow(id, onVerdict) {
    this.stop();
    const news = (this.news = new News(id));
    this.isFollowing = true;
    let isKnown = false;
    while (this.news === news) {
      const began = performance.now();
      news.clear();
      const failure = await this.draw(id).catch((error) => error);
      if (this.news !== news) return;
      if (failure) {
        notify(this.element, "error", failure.message);
        await pause(RETRY_MS);
        continue;
      }
      const { verdict, pending } = this.element.querySelector("[data-submission]").dataset;
      if (verdict && (!isKnown || pending === undefined)) onVerdict?.();
      isKnown = Boolean(verdict);
      if (pending === undefined) {
        this.isFollowing = false;
        return news.close();
      }
      await news.next(Math.max(LEAST_REST_MS, REST_FACTOR * (performance.now() - began)));
    }
  }

  stop() {
    this.news?.close();
    this.isFollowing = false;
    this.news = this.chosenTile = this.casePage = this.turn = null;
  }

  /** Fetches a submission's result and shows it. Requests take turns, so an old answer never follows a new one. */
  draw(id) {
    const { news } = this;
    const fetchAndShow = async () => {
      const query = this.casePage ? `?page=${this.casePage}` : "";
      const html = await fetchText("GET", `/fragments/submissions/${id}${query}`);
      if (this.news === news) this.show(html);
    };
    return (this.turn = Promise.allSettled([this.turn]).then(fetchAndShow));
  }

  async turnPage(select) {
    this.casePage = select.value;
    this.chosenTile = null;
    await this.reportFailure(select, (id) => this.draw(id));
  }

  async cancel(button) {
    await this.reportFailure(button, (id) => send("POST", `/api/v1/submissions/${id}/cancel`));
  }

  /** Acts on the submission that `control` belongs to. */
  async reportFailure(control, act) {
    const result = control.closest("[data-submission]");
    const output = result.querySelector("[data-part=failure]");
    output.replaceChildren();
    await act(result.dataset.submission).catch((error) => notify(output, "error", error.message));
  }

  async findCounterexample(button) {
    const result = button.closest("[data-submission]");
    const target = result.querySelector(".counterexample");
    notify(target, "waiting", button.dataset.waiting);
    try {
      fill(target, await fetchText("POST", `/fragments/submissions/${result.dataset.submission}/counterexample`));
      if (target.isConnected) this.reveal(target);
    } catch (error) {
      notify(target, "error", error.message);
    }
    target.scrollIntoView({ block: "nearest" });
  }
}
