// Forms that a script sends. Each names its task in data-task, and where its outcome goes in data-output.
// Its method is "dialog", so that the browser sends nothing by itself if the script fails to load.

import { attempt, notify, refresh } from "./drawing.js";
import { on } from "./events.js";

export const filledIn = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** Leaves for another page. It never resolves, so the form stays busy until then. */
export const goTo = (path) => new Promise(() => location.assign(path));

/** A task gets its form, its output and the button. What it returns fills the {names} in the form's data-done. */
export function handleForms(tasks) {
  on(document, "submit", "form[data-task]", (form, event) => {
    const { task, confirm: question, done } = form.dataset;
    if (!(task in tasks)) return;
    event.preventDefault();
    if (question && !confirm(question)) return;
    const output = document.getElementById(form.dataset.output);
    attempt(form, output, async () => {
      const answer = await tasks[task](form, output, event.submitter);
      if (done && answer) {
        notify(output, "good", filledIn(done, answer));
        output.scrollIntoView({ block: "nearest" });
      }
      refresh();
    });
  });
}
