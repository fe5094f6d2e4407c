/** A textarea, with the methods that a draft needs of its field. */
export class TextField {
  constructor(textarea) {
    this.textarea = textarea;
    for (const name of ["autocapitalize", "autocorrect", "autocomplete"]) textarea.setAttribute(name, "off");
    textarea.readOnly = false; // until now, what was typed would have made way for the draft
  }

  get text() {
    return this.textarea.value;
  }

  load(text) {
    this.textarea.value = text;
    this.textarea.dispatchEvent(new Event("input"));
  }

  replace(text) {
    this.load(text);
  }

  onChange(listener) {
    this.textarea.addEventListener("input", listener);
  }
}
