// Makes and renames classes.

import { goTo, handleForms } from "./forms.js";
import { fetchJson } from "./server.js";

const pathOf = (name) => `/admin/classes/${encodeURIComponent(name.trim())}`;
const nameIn = (form) => new FormData(form).get("name");

handleForms({
  newClass: async (form) => goTo(pathOf((await fetchJson("PUT", `/api/v1${pathOf(nameIn(form))}`, {})).name)),
  renameClass: async (form) => goTo(pathOf((await fetchJson("PATCH", form.action, { name: nameIn(form) })).name)),
});
