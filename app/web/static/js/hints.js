// The page on which a teacher groups wrong submissions, and writes a hint for a group.

import "./admin.js";
import "./inspection.js";
import { attempt } from "./drawing.js";
import { handleForms } from "./forms.js";
import { followJob } from "./jobs.js";
import { fetchJson, send } from "./server.js";

/** The job's result, or null if it failed, which `output` then says. */
async function resultOf(id, output) {
  await followJob(id, output);
  return (await fetchJson("GET", `/api/v1/admin/jobs/${id}`)).result;
}

async function showGroups(id, output) {
  if (await resultOf(id, output)) location.reload();
}

handleForms({
  async group(form, output) {
    await showGroups((await fetchJson("POST", form.action)).id, output);
  },

  async teach(form, output) {
    const { hint, source, name } = Object.fromEntries(new FormData(form));
    const mistake = { ...JSON.parse(form.dataset.group), hint, source, ...(name.trim() && { name }) };
    const taught = await resultOf((await fetchJson("POST", form.action, mistake)).id, output);
    form.hidden = Boolean(taught);
    return taught;
  },

  forget: (form) => send("DELETE", form.action),
});

const unfinished = document.querySelector("[data-job]");
if (unfinished) attempt(unfinished, unfinished, () => showGroups(unfinished.dataset.job, unfinished));
