// Makes a second click harmless, on every button and form of the site.

const BUTTONS = "button:not([role=tab], [data-repeatable]), a.button, input[type=submit]";
// A page stays if its form's answer is a download or is stopped, and must then take the form again.
const NAVIGATION_MS = 15_000;

/** Runs `action` unless one is still running for `element`: a button, or anything that holds buttons.
 * They are not `disabled`, which would lose the keyboard's place. */
export async function whileBusy(element, action) {
  if (element.closest("[data-busy]")) return undefined;
  setBusy(element, true);
  try {
    return await action();
  } finally {
    setBusy(element, false);
  }
}

function setBusy(element, isBusy) {
  element.toggleAttribute("data-busy", isBusy);
  for (const button of element.matches(BUTTONS) ? [element] : element.querySelectorAll(BUTTONS)) {
    button.setAttribute("aria-disabled", isBusy);
  }
}

function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Goes by the browser's count of clicks, since the first may have put another button in the same place. */
function dropSecondClick(event) {
  const button = event.target.closest?.(BUTTONS);
  if (button && (event.detail > 1 || button.closest("[data-busy]"))) drop(event);
}

/** A form that no script handles is busy until its answer replaces the page. */
function holdSentForm({ target: form, defaultPrevented }) {
  if (defaultPrevented || form.getAttribute("method") !== "post") return;
  const stillHere = (resolve) => {
    setTimeout(resolve, NAVIGATION_MS);
    addEventListener("pageshow", resolve, { once: true });
  };
  whileBusy(form, () => new Promise(stillHere));
}

export function guardClicks() {
  addEventListener("click", dropSecondClick, { capture: true });
  addEventListener("submit", (event) => event.target.closest("[data-busy]") && drop(event), { capture: true });
  addEventListener("submit", holdSentForm);
}
