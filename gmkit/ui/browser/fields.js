// What a field shows, what Python last gave it, and what it is called.

export const FIELDS = "input:not([type=file]), select, textarea";

export const shown = (field) => (field.type === "checkbox" ? field.checked : field.value);

export function given(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  const option = field.querySelector("option[selected]") ?? field.options[0];
  return option?.value ?? "";
}

export const edited = (field) => field.matches(FIELDS) && shown(field) !== given(field);

/** A choice that is no longer offered gives way to Python's. */
export function show(field, value) {
  if (field.type === "checkbox") field.checked = value;
  else if (!field.options) keepingCaret(field, () => Object.assign(field, { value }));
  else field.value = [...field.options].some((option) => option.value === value) ? value : given(field);
}

export function restore(field) {
  if (edited(field)) show(field, given(field));
}

/** Where a place in a text is after a change: behind the same words, as near as can be to where it was. */
function placeAfter(old, fresh, place) {
  if (fresh.startsWith(old.slice(0, place))) return place;
  if (fresh.endsWith(old.slice(place))) return fresh.length - old.length + place;
  for (let length = Math.min(place, 40); length > 0; length >>= 1) {
    const found = fresh.indexOf(old.slice(place - length, place), Math.max(place - length - 2000, 0));
    if (found >= 0) return found + length;
  }
  return place;
}

/** A browser throws the caret to one end whenever a text is replaced. */
export function keepingCaret(field, change) {
  const isTypedIn = field === document.activeElement && field.matches("textarea");
  if (!isTypedIn) return change(); // reading scrollTop lays the whole page out
  const { value, selectionStart, selectionEnd, scrollTop } = field;
  change();
  if (field.value === value) return;
  field.setSelectionRange(...[selectionStart, selectionEnd].map((place) => placeAfter(value, field.value, place)));
  field.scrollTop = scrollTop;
}

/** A field as Python takes it. A box whose name ends in [] stands for its value, if it is ticked. */
export function describe(field) {
  const label = field.getAttribute("aria-label") ?? field.closest("label")?.querySelector("span")?.textContent;
  const listed = field.checked ? [field.value] : [];
  const value = field.name.endsWith("[]") ? listed : shown(field);
  return { name: field.name, label: label?.trim() ?? "", value, edited: edited(field) };
}

/** What goes with a button: its form's fields, and any choice of its tool's that Python has not taken. */
export function fieldsFor(button) {
  const form = button.form ?? button.closest("form");
  const own = [...(form?.elements ?? [])].filter((field) => field.matches(FIELDS) && field.name);
  const tool = button.closest("[data-tool]");
  const untaken = [...tool.querySelectorAll("[data-set='']")].filter(
    (field) => edited(field) && !own.includes(field) && field.closest("[data-tool]") === tool,
  );
  return [...(form?.hasAttribute("data-changes") ? own.filter(edited) : own), ...untaken];
}
