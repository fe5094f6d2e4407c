// Keeps formulas readable on a device that has no math font. prose.css draws what this marks.

/** Only a math font has brackets that stretch. */
function hasMathFont() {
  const probe = document.createElement("div");
  probe.className = "unseen";
  probe.innerHTML = '<math><mo>(</mo><mspace height="5em"></mspace></math>';
  document.body.append(probe);
  const [bracket, space] = [...probe.firstChild.children].map((part) => part.getBoundingClientRect().height);
  probe.remove();
  return bracket >= space / 2;
}

function mark() {
  for (const name of document.querySelectorAll("mi:not([mathvariant])")) {
    if (/^\p{L}$/u.test(name.textContent)) name.classList.add("variable");
  }
  for (const sign of document.querySelectorAll("mo")) {
    if (/^[∑∏∫]$/.test(sign.textContent)) sign.classList.add("large");
  }
  for (const row of document.querySelectorAll("mrow")) {
    const [open, close] = [row.firstElementChild, row.lastElementChild].map((end) => end?.matches("mo") && end.textContent);
    if (!["()", "[]", "||"].includes(`${open}${close}`) || !row.querySelector("mtable, mfrac")) continue;
    row.classList.add("fenced");
    row.dataset.open = open;
  }
}

export function adaptMath() {
  if (!document.querySelector("math") || hasMathFont()) return;
  document.body.classList.add("no-math-font");
  mark();
  new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.querySelector("math"))) mark();
  }).observe(document.body, { childList: true, subtree: true });
}
