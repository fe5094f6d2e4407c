// A submission's page: its result, live if need be, and the line of the source that raised.

import { ResultPanel } from "./result.js";

const lines = document.querySelectorAll("#source .line");

const panel = new ResultPanel(document.getElementById("result"), {
  markLine(line) {
    document.querySelector("#source .is-faulty")?.classList.remove("is-faulty");
    lines[line - 1]?.classList.add("is-faulty");
  },
  goToLine(line) {
    this.markLine(line);
    lines[line - 1]?.scrollIntoView({ block: "center" });
  },
});

if (panel.state.pending) panel.follow(panel.state.submission);
else panel.reveal();
