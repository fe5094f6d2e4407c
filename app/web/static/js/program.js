// The program being written: the menu of languages, and the editor with each language's draft.

import { DraftField } from "./draft_field.js";
import { Draft } from "./drafts.js";
import { recall, remember } from "./storage.js";

export class Program {
  constructor(editor, menu, user, scope) {
    Object.assign(this, { editor, menu, choiceKey: `language:${user}:${scope}` });
    this.field = new DraftField(editor, menu.closest(".pane"));
    this.languages = [...menu.options].map(({ value: name, dataset: { family, mode, endings, starter } }) => {
      return { name, family, mode, starter, endings: endings.split(" "), draft: new Draft(user, scope, name) };
    });
    this.pythonDraft = new Draft(user, scope, "python"); // even where the menu has only other kinds of Python

    const usual = this.named(recall("language"));
    const begun = [usual, ...this.languages].find((each) => each?.draft.read());
    this.open(this.named(recall(this.choiceKey)) ?? begun ?? usual ?? this.languages[0]);
    menu.addEventListener("change", () => {
      this.choose(this.named(menu.value));
      remember("language", menu.value);
    });
  }

  named(name) {
    return this.languages.find((each) => each.name === name);
  }

  /** The language for a file of that name: the chosen one, unless only another has such files. */
  languageOfFile(name) {
    const ending = name.match(/\.[^.]*$/)?.[0] ?? "";
    const withEnding = (wanted) => [this.language, ...this.languages].find((each) => each.endings.includes(wanted));
    return withEnding(ending) ?? withEnding(ending.toLowerCase()) ?? this.language;
  }

  choose(language) {
    remember(this.choiceKey, language.name);
    if (language !== this.language) this.open(language);
  }

  /** A language with no draft begins from that of one in its family, as PyPy from Python's. */
  open(language) {
    const relatives = [this.language, ...this.languages].filter((each) => each?.family === language.family);
    const drafts = relatives.map((each) => each.draft).concat(language.family === "python" ? [this.pythonDraft] : []);
    const borrowed = drafts.map((draft) => draft.read()).find(Boolean);
    this.language = language;
    this.menu.value = language.name;
    this.editor.setMode(language.mode);
    this.field.open(language.draft, language.starter, borrowed);
  }

  replace(text, language = this.language) {
    this.choose(language);
    this.field.replace(text);
  }

  reset() {
    this.replace(this.language.starter);
  }
}
