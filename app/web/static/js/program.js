// The program being written: the menu of languages, and the editor with each language's draft.

import { DraftField } from "./draft_field.js";
import { Draft, draftsUnder } from "./drafts.js";
import { recall, remember, unsaved } from "./storage.js";

const languageOf = (draft) => draft?.name.split("/").at(-1);

export class Program {
  /** Code follows its author from an exam to practice, but nothing comes into an exam. */
  constructor(editor, menu, problem, exam) {
    Object.assign(this, { editor, menu, choice: `language/${problem}` });
    this.field = new DraftField(editor, menu.closest(".pane"));
    this.drafts = () => draftsUnder(`code/${problem}/${exam && `${exam}/`}`);
    this.languages = [...menu.options].map(({ value: name, dataset }) => {
      return { ...dataset, name, draft: new Draft(`code/${problem}/${exam}/${name}`) };
    });
    const wanted = [unsaved.get(this.choice), languageOf(this.drafts()[0]), recall("language")];
    this.open(wanted.map((name) => this.named(name)).find(Boolean) ?? this.languages[0]);
  }

  named(name) {
    return this.languages.find((each) => each.name === name);
  }

  /** The language for a file of that name: the chosen one, unless only another has such files. */
  languageOfFile(name) {
    const ending = name.match(/\.[^.]*$/)?.[0] ?? "";
    const withEnding = (wanted) => [this.language, ...this.languages].find((each) => each.endings.split(" ").includes(wanted));
    return withEnding(ending) ?? withEnding(ending.toLowerCase()) ?? this.language;
  }

  /** Opens what the menu now names. Code in another family of languages comes along if it `isMisplaced`, or on request. */
  followMenu(isMisplaced) {
    const [left, text, language] = [this.language, this.editor.text, this.named(this.menu.value)];
    remember("language", language.name);
    this.choose(language);
    if (isMisplaced) this.field.replace(text);
    else if (![left.starter, this.editor.text].includes(text) && text.trim()) this.field.offer("other-language", text);
  }

  choose(language) {
    unsaved.set(this.choice, language.name);
    if (language !== this.language) this.open(language);
  }

  /** The latest code in a family of languages follows to each of them, as from Python to PyPy. */
  open(language) {
    const familyOf = (name) => this.named(name)?.family ?? name;
    const latest = this.drafts().find((draft) => familyOf(languageOf(draft)) === language.family);
    this.language = language;
    this.menu.value = language.name;
    this.editor.setMode(language.mode);
    this.field.open(language.draft, language.starter, latest);
  }

  replace(text, language = this.language) {
    this.choose(language);
    this.field.replace(text);
  }
}
