// The keyboard: shortcuts, and Enter and Escape in a field.

const TYPING = "input:not([type=checkbox]), select, textarea, [contenteditable]";

function nameOf(event) {
  if (!/^[a-z]$/i.test(event.key)) return event.key;
  return (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase();
}

/** A form's submit button takes Enter by itself. Without one, a die goes on to the buttons that could use it. */
function enter(event, field) {
  if (!field.matches("input") || field.form?.querySelector("[type=submit]")) return;
  event.preventDefault();
  if (field.matches("[data-set]")) field.dispatchEvent(new Event("change", { bubbles: true }));
  else field.form?.querySelector("button")?.focus();
}

/** `tap` is called with the button that a key stands for. */
export function onKey(event, frame, tap) {
  const field = event.target.closest?.(TYPING);
  if (field) {
    if (!frame.contains(field)) return;
    if (event.key === "Escape") frame.focus({ preventScroll: true });
    if (event.key === "Enter") enter(event, field);
    return;
  }
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || frame.inert) return;
  const control = [...frame.querySelectorAll(`[aria-keyshortcuts="${CSS.escape(nameOf(event))}"]`)].at(-1);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.select();
  else if (control.matches("summary")) control.click();
  else if (!control.disabled) tap(control);
}
