// Shows a job's progress until it has ended.

import { on } from "./events.js";
import { fetchText, fill, send } from "./server.js";

const FIRST_POLL_MS = 100;
const LAST_POLL_MS = 1000;

/** Resolves once `output` shows how the job ended. A server that is away for a while is waited for. */
export async function followJob(id, output) {
  let shown;
  for (let pause = FIRST_POLL_MS; ; pause = Math.min(2 * pause, LAST_POLL_MS)) {
    const html = await fetchText("GET", `/fragments/jobs/${id}`).catch((error) => {
      if (error.code && error.code !== "storage_failed") throw error;
    });
    if (html !== undefined) {
      if (html !== shown) fill(output, (shown = html));
      if (!output.querySelector("[data-running]")) return;
    }
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}

on(document, "click", "[data-cancel-job]", ({ dataset }) =>
  send("POST", `/api/v1/admin/jobs/${dataset.cancelJob}/cancel`).catch(() => {}),
);
