// The bars between panes, moved by dragging or by arrow keys.

import { recall, remember } from "./storage.js";

const LEAST = 15;
const MOST = 85;
const STEPS = { ArrowLeft: -3, ArrowUp: -3, ArrowRight: 3, ArrowDown: 3 };

export function enableSplitter(bar) {
  const frame = bar.parentElement;
  const orientation = bar.getAttribute("aria-orientation");
  const key = `split:${orientation}`;
  const current = () => parseFloat(getComputedStyle(frame).getPropertyValue("--split") || bar.getAttribute("aria-valuenow"));

  function move(percent) {
    percent = Math.min(MOST, Math.max(LEAST, percent));
    frame.style.setProperty("--split", `${percent}%`);
    bar.setAttribute("aria-valuenow", Math.round(percent));
    remember(key, percent);
  }

  bar.addEventListener("pointerdown", (event) => bar.setPointerCapture(event.pointerId));
  bar.addEventListener("pointermove", (event) => {
    if (!bar.hasPointerCapture(event.pointerId)) return;
    const { left, top, width, height } = frame.getBoundingClientRect();
    move(100 * (orientation === "vertical" ? (event.clientX - left) / width : (event.clientY - top) / height));
  });
  bar.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    move(current() + STEPS[event.key]);
  });
  if (Number(recall(key))) move(Number(recall(key)));
}
