// Lets an admin run one case of a submission again, and see all of it.

import { whileBusy } from "./clicks.js";
import { on } from "./events.js";
import { fetchText, fill, notify } from "./server.js";

on(document, "click", "[data-inspect]", (button) =>
  whileBusy(button, async () => {
    const place = button.closest("[data-inspection]");
    try {
      fill(place, await fetchText("POST", button.dataset.inspect));
    } catch (error) {
      notify(place.lastElementChild, "error", error.message);
    }
  }),
);
