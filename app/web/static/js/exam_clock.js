// Keeps an exam's countdown and notices up to date. The server says how many seconds are left, and the
// page only measures how long ago it said so, which makes the computer's own date and time irrelevant.

import { draw, release } from "./drawing.js";
import { pause, RETRY_MS } from "./server.js";

const LONGEST_WAIT_S = 50;
const SPARE_S = 10; // beyond the wait, before a silent connection is given up
const URGENT_S = 300;

const twoDigits = (number) => String(Math.floor(number)).padStart(2, "0");

export class ExamClock {
  /** `onChange` is called when the teacher has changed anything, and with true when the phase has changed. */
  constructor(holder, onChange) {
    Object.assign(this, { holder, onChange });
    this.heardAt = performance.getEntriesByType("navigation")[0]?.responseStart ?? 0;
    this.tick();
    setInterval(() => this.tick(), 250);
    document.addEventListener("visibilitychange", () => this.askAgain());
    this.follow();
  }

  get state() {
    return this.holder.firstElementChild.dataset;
  }

  get secondsLeft() {
    return Math.max(0, (this.state.secondsLeft ?? Infinity) - (performance.now() - this.heardAt) / 1000);
  }

  askAgain() {
    release(this.holder);
  }

  stop() {
    this.isStopped = true;
    this.askAgain();
  }

  tick() {
    const timer = this.holder.querySelector("[role=timer]");
    if (!timer) return;
    const left = Math.floor(this.secondsLeft);
    const days = left >= 86_400 ? `${timer.dataset.days.replace("{days}", Math.floor(left / 86_400))} ` : "";
    timer.textContent = days + [(left % 86_400) / 3600, (left % 3600) / 60, left % 60].map(twoDigits).join(":");
    timer.classList.toggle("is-urgent", left < URGENT_S && ["running", "late"].includes(this.state.phase));
  }

  /** A tab in the background holds no request, since a browser's few connections are needed to submit. */
  async follow() {
    const warning = document.getElementById("connection");
    let isInStep = true;
    while (!this.isStopped) {
      if (document.hidden) {
        await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
        isInStep = false;
      }
      const waitS = isInStep ? Math.min(LONGEST_WAIT_S, this.secondsLeft + 0.1) : 0;
      try {
        isInStep = await this.ask(waitS);
        warning.hidden = true;
      } catch (failure) {
        isInStep = warning.hidden = false;
        warning.textContent = failure.status < 500 ? failure.message : warning.dataset.lost;
        await pause(RETRY_MS * (0.5 + Math.random())); // so that a class does not return in one instant
      }
    }
  }

  /** Resolves to false if it was cut short. */
  async ask(waitS) {
    const { revision, phase } = this.state;
    const path = `/fragments/exams/${this.holder.dataset.exam}/news?revision=${revision}&wait=${waitS.toFixed(2)}`;
    if (!(await draw(this.holder, "GET", path, undefined, 1000 * (waitS + SPARE_S)))) return false;
    this.heardAt = performance.now();
    this.tick();
    if (this.state.revision !== revision || this.state.phase !== phase) this.onChange(this.state.phase !== phase);
    return true;
  }
}
