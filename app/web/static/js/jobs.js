// Shows a job's progress until it has ended.

import { draw } from "./drawing.js";
import { on } from "./events.js";
import { pause, send } from "./server.js";

const FIRST_POLL_MS = 100;
const LAST_POLL_MS = 1000;

/** Resolves once `output` shows how the job ended. A server that is away for a while is waited for. */
export async function followJob(id, output) {
  for (let rest = FIRST_POLL_MS; ; rest = Math.min(2 * rest, LAST_POLL_MS)) {
    const isDrawn = await draw(output, "GET", `/fragments/jobs/${id}`).catch((error) => {
      if (error.code && error.code !== "storage_failed") throw error;
    });
    if (isDrawn && !output.querySelector("[data-running]")) return;
    await pause(rest);
  }
}

on(document, "click", "[data-cancel-job]", ({ dataset }) =>
  send("POST", `/api/v1/admin/jobs/${dataset.cancelJob}/cancel`).catch(() => {}),
);
