// Keeps formulas readable on a device that has no math font. prose.css draws what this marks.

const FENCES = ["()", "[]", "||", "{\u2063"]; // the last is a list of cases, closed by an invisible sign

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
    const plain = name.textContent.normalize("NFKC"); // bold and double-struck letters become ordinary ones
    if (!/^\p{L}$/u.test(plain) || name.classList.length) continue;
    name.classList.add(plain === name.textContent ? "variable" : "bold");
    name.textContent = plain;
  }
  for (const sign of document.querySelectorAll("mo")) {
    if (/^[∑∏∫]$/.test(sign.textContent)) sign.classList.add("large");
  }
  for (const row of document.querySelectorAll("mrow")) {
    const ends = [row.firstElementChild, row.lastElementChild];
    const [open, close] = ends.map((end) => end?.matches("mo") && end.textContent);
    if (!FENCES.includes(`${open}${close}`) || !row.querySelector("mtable, mfrac")) continue;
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
