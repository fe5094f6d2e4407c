// The code editor: Ace, or the page's textarea where a touch keyboard would fight Ace.

import { indentAfter, isIndentation } from "./indentation.js";
import { TouchEditor } from "./touch_editor.js";

class AceEditor {
  constructor(textarea) {
    const frame = textarea.parentElement;
    allowAceStyles();
    this.ace = ace.edit(frame.appendChild(document.createElement("div")), {
      value: textarea.value,
      theme: { cssClass: "ace-ember", cssText: "" }, // its colours are in code.css
      behavioursEnabled: false, // it would add closing quotes and brackets, and cannot always tell when they are typed too
      newLineMode: "unix",
      showPrintMargin: false,
      showFoldWidgets: false,
      useWorker: false,
    });
    this.ace.renderer.setPadding(10);
    this.ace.commands.removeCommands(["showSettingsMenu", "openCommandPallete", "gotoline"]);
    new ResizeObserver(() => this.ace.resize()).observe(frame);

    const input = this.ace.textInput.getElement();
    for (const name of ["aria-label", "aria-describedby"]) input.setAttribute(name, textarea.getAttribute(name));
    textarea.hidden = true;

    // Tab indents. Esc moves the focus to the frame, from where Tab goes past the editor either way.
    this.ace.commands.addCommand({
      name: "leave",
      bindKey: "Esc",
      isAvailable: () => !this.ace.inMultiSelectMode,
      exec: () => {
        input.tabIndex = -1;
        frame.focus();
      },
    });
    frame.addEventListener("blur", () => (input.tabIndex = 0));
    frame.addEventListener("keydown", (event) => {
      if (event.target !== frame || event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.ace.focus();
    });
  }

  get text() {
    return this.ace.getValue();
  }

  /** Shows another draft, into which Ctrl+Z must not bring this one. */
  load(text) {
    this.ace.session.setValue(text);
  }

  setMode(mode) {
    const { session } = this.ace;
    const indenting = {
      getNextLineIndent: (_, line) => indentAfter(line, mode),
      checkOutdent: (_, line, typed) => typed === "}" && isIndentation(line),
      autoOutdent: () => this.ace.blockOutdent(),
    };
    session.setMode(`ace/mode/${mode}`, () => Object.assign(session.getMode(), indenting));
  }

  replace(text) {
    this.ace.session.markUndoGroup();
    this.ace.setValue(text, -1);
    this.ace.focus();
  }

  onChange(listener) {
    this.ace.on("change", listener);
  }

  /** A mark that only `hasMoved` with its line does not scroll the editor. */
  markLine(line, message, hasMoved) {
    const { session } = this.ace;
    if (this.marker) session.removeMarker(this.marker);
    session.setAnnotations(line ? [{ row: line - 1, type: "error", text: message }] : []);
    this.marker = line && session.addMarker(new ace.Range(line - 1, 0, line - 1, 1), "is-faulty", "fullLine");
    if (!line || hasMoved) return;
    this.ace.resize();
    if (!this.ace.isRowFullyVisible(line - 1)) this.ace.scrollToLine(line - 1, true);
  }

  goToLine(line) {
    this.ace.gotoLine(line, 0);
    this.ace.focus();
    this.ace.container.scrollIntoView({ block: "nearest" });
  }
}

/** Ace makes <style> elements, which the security policy accepts only with this page's nonce. */
function allowAceStyles() {
  const { nonce } = document.querySelector("script[nonce]");
  const dom = ace.require("ace/lib/dom");
  const create = dom.createElement;
  dom.createElement = (tag, namespace) => {
    const element = create(tag, namespace);
    if (tag === "style") element.nonce = nonce;
    return element;
  };
}

export function createEditor(textarea) {
  const byTouch = matchMedia("(hover: none) and (pointer: coarse)").matches;
  return byTouch ? new TouchEditor(textarea) : new AceEditor(textarea);
}
