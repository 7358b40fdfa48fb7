// The search box and its list of hits: moving through them by keyboard, and closing them.

const STEPS = { ArrowDown: 1, ArrowUp: -1 };

/** Empty the box, unless `element` lies in its form. That closes the list. */
export function leaveSearch(frame, element) {
  const box = frame.querySelector("form[role=search] [type=search]");
  if (!box?.value || box.form.contains(element)) return;
  box.value = "";
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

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
