// Tells when a submission is worth drawing again, from its event stream.

import { pause, RETRY_MS } from "./server.js";

export class News {
  constructor(id) {
    this.events = new EventSource(`/api/v1/submissions/${id}/events`);
    for (const type of ["case", "error"]) this.events.addEventListener(type, () => this.onProgress());
    this.events.addEventListener("first_failure", () => this.onVerdict());
    this.events.addEventListener("done", () => this.close());
    this.clear();
  }

  /** Forgets what has come so far. Call it before drawing, so that what comes meanwhile is not missed. */
  clear() {
    this.progress = new Promise((resolve) => (this.onProgress = resolve));
    this.verdict = new Promise((resolve) => (this.onVerdict = resolve));
  }

  /** Resolves at once for a verdict, and for anything less after `restMs`. Without a stream, it polls. */
  next(restMs) {
    const progress = this.events.readyState === EventSource.CLOSED ? pause(RETRY_MS) : this.progress;
    return Promise.race([this.verdict, Promise.all([progress, pause(restMs)])]);
  }

  close() {
    this.events.close();
    this.onVerdict();
  }
}
