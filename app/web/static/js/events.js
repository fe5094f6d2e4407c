/** Listens on `root` for elements that match, including those that arrive later. */
export function on(root, type, selector, handle) {
  root.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}
