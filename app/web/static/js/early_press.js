// A page shows before its modules have run. This plain script holds a press made meanwhile, and repeats it after them.

{
  let pressed;
  const hold = (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    pressed = button;
  };
  // Enter in a field arrives as a click on its form's button.
  addEventListener("click", hold, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, { capture: true });
    pressed?.click();
  });
}
