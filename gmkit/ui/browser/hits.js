// The keyboard in the search box and its list of hits.

const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** Arrows move between the box and the hits, and any other key goes back to the box. True if the key is used up. */
export function onSearchKey(event, tap) {
  const form = event.target.closest("form[role=search]");
  if (!form || event.isComposing) return false;
  const box = form.querySelector("[type=search]");
  const stops = [box, ...form.querySelectorAll("[data-hits] button")];
  const place = stops.indexOf(event.target);
  if (place < 0) return false;
  if (event.key in STEPS) {
    const bestIsMarked = place === 0 && form.querySelectorAll(".hit").length > 1;
    const step = event.key === "ArrowDown" && bestIsMarked ? 2 : STEPS[event.key];
    stops.at((place + step) % stops.length).focus();
    return true;
  }
  if (event.key === "Enter" && event.shiftKey) {
    tap(form.querySelector("[aria-keyshortcuts='Shift+Enter']"));
    return true;
  }
  if (event.key.length === 1 || ["Backspace", "Escape"].includes(event.key)) box.focus();
  return false;
}
