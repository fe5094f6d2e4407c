// Lets an admin run one case of a submission again, and see all of it.

import { attempt, draw } from "./drawing.js";
import { on } from "./events.js";

on(document, "click", "[data-inspect]", (button) => {
  const holder = button.closest("[data-inspection]");
  attempt(button, holder.lastElementChild, () => draw(holder, "POST", button.dataset.inspect));
});
