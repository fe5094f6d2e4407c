// The editor of touch screens: a textarea with line numbers and indentation.

import { on } from "./events.js";
import { INDENT, indentAfter, isIndentation } from "./indentation.js";
import { TextField } from "./text_field.js";

export class TouchEditor extends TextField {
  constructor(textarea) {
    super(textarea);
    this.gutter = Object.assign(document.createElement("div"), { className: "gutter", ariaHidden: "true" });
    textarea.before(this.gutter);
    textarea.closest(".pane, .card").classList.add("by-touch");
    textarea.addEventListener("scroll", () => (this.gutter.scrollTop = textarea.scrollTop));
    textarea.addEventListener("beforeinput", (event) => this.keepIndentation(event));
    this.onChange(() => this.numberLines());
    this.numberLines();
    // The keyboard would close if a button took the focus.
    on(document, "mousedown", "[data-indent]", (_, event) => event.preventDefault());
    on(document, "click", "[data-indent]", (button) => this.shiftLines(button.dataset.indent === "more"));
  }

  setMode(mode) {
    this.mode = mode;
  }

  numberLines() {
    const { gutter } = this;
    const count = this.text.split("\n").length;
    for (let shown = gutter.childElementCount; shown > count; shown--) gutter.lastChild.remove();
    for (let line = gutter.childElementCount + 1; line <= count; line++) {
      gutter.appendChild(document.createElement("div")).textContent = line;
    }
    gutter.scrollTop = this.textarea.scrollTop;
  }

  /** Goes by `beforeinput`, since touch keyboards do not say which key was pressed. */
  keepIndentation(event) {
    const { selectionStart: start, selectionEnd: end } = this.textarea;
    if (!event.cancelable || event.isComposing) return;
    const before = this.text.slice(this.startOfLine(start), start);
    const isAfterIndent = start === end && isIndentation(before);
    if (event.inputType === "insertLineBreak") {
      this.edit(start, end, `\n${indentAfter(before, this.mode)}`);
    } else if (isAfterIndent && event.inputType === "deleteContentBackward") {
      this.edit(start - INDENT.length, end, "");
    } else if (isAfterIndent && event.data === "}") {
      this.edit(start - INDENT.length, end, "}");
    } else return;
    event.preventDefault();
  }

  shiftLines(isDeeper) {
    const { selectionStart: start, selectionEnd: end } = this.textarea;
    const from = this.startOfLine(start);
    const to = start === end ? from + this.text.slice(from).match(/^[ \t]*/)[0].length : end;
    const lines = this.text.slice(from, to);
    const shifted = isDeeper ? INDENT + lines.replace(/\n(?!$)/g, `\n${INDENT}`) : lines.replace(/^( {1,4}|\t)/gm, "");
    if (shifted === lines) return;
    this.edit(from, to, shifted);
    const last = Math.max(from, end + shifted.length - lines.length);
    this.textarea.setSelectionRange(start === end ? last : from, last);
  }

  startOfLine(position) {
    return this.text.slice(0, position).lastIndexOf("\n") + 1;
  }

  /** Unlike setting the value, this leaves the keyboard's own undo working. */
  edit(start, end, text) {
    this.textarea.focus();
    this.textarea.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }

  markLine(line) {
    this.gutter.querySelector(".is-faulty")?.classList.remove("is-faulty");
    if (line) this.gutter.children[line - 1]?.classList.add("is-faulty");
  }

  goToLine(line) {
    const lines = this.text.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    const number = this.gutter.children[line - 1];
    this.textarea.focus({ preventScroll: true });
    this.textarea.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    // The keyboard is about to cover the lower half of the screen.
    this.textarea.scrollTo(0, number.offsetTop - 2 * number.offsetHeight);
    this.gutter.scrollTop = this.textarea.scrollTop;
    number.scrollIntoView({ block: "start" });
  }
}
