// The keyboard: shortcuts, and Enter and Escape in a field.
import { leaveSearch, onSearchKey } from "./hits.js";

const TYPING = "input:not([type=checkbox]), select, textarea, [contenteditable]";

function nameOf(event) {
  if (!/^[a-z]$/i.test(event.key)) return event.key;
  return (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase();
}

/** Enter presses a form's submit button. A field that acts by itself is only sent, and hands on to the next die. */
function enter(event, field) {
  const actsByItself = field.matches("[data-set]:not([type=search])");
  if (!field.matches("input") || (!actsByItself && field.form?.querySelector("[type=submit]"))) return;
  event.preventDefault();
  if (actsByItself) field.dispatchEvent(new Event("change", { bubbles: true }));
  const dice = [...(field.closest("[data-dice]")?.querySelectorAll("input") ?? [])];
  const next =
    dice[dice.indexOf(field) + 1] ?? field.form?.querySelector(actsByItself ? "input[data-focus]" : "button");
  next?.focus();
}

/** Escape leaves a field, and gives up a search. */
function leave(field, frame) {
  if (field.matches("[type=search]")) {
    field.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  frame.focus({ preventScroll: true });
}

/** JupyterLab would act on the notebook instead: A inserts a cell, Enter is swallowed, and Ctrl+Z undoes a cell. */
function keepFromJupyterLab(event, field) {
  const isChord = event.ctrlKey || event.metaKey || event.altKey;
  const savesNotebook = isChord && event.key === "s";
  const actsHere = event.key.length === 1 || (event.key === "Enter" && !event.shiftKey);
  if (field ? !savesNotebook : actsHere && !isChord) event.stopPropagation();
}

/** `tap` is called with the button that a key stands for. */
export function onKey(event, frame, tap) {
  const forUs = frame.contains(event.target) || event.target === document.body;
  if (!forUs) return;
  const focused = () => event.target.getRootNode().activeElement?.closest(TYPING);
  keepFromJupyterLab(event, focused());
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") leaveSearch(frame, event.target);
  if (onSearchKey(event, tap)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  const field = focused();
  if (field) {
    if (event.key === "Escape") leave(field, frame);
    if (event.key === "Enter") enter(event, field);
    return;
  }
  const control = [...frame.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(nameOf(event))}"]`)].at(-1);
  if (!control || event.repeat || frame.inert) return;
  event.preventDefault();
  if (control.matches("input")) control.select();
  else if (control.matches("summary")) control.click();
  else if (!control.disabled) tap(control);
}
