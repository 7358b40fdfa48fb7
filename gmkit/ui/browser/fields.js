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

export function restore(field) {
  if (!edited(field)) return;
  if (field.type === "checkbox") field.checked = given(field);
  else field.value = given(field);
}

/** A field as Python takes it. A box whose name ends in [] stands for its value, if it is ticked. */
export function describe(field) {
  const label = field.getAttribute("aria-label") ?? field.closest("label")?.querySelector("span")?.textContent;
  const listed = field.checked ? [field.value] : [];
  return { name: field.name, label: label ?? "", value: field.name.endsWith("[]") ? listed : shown(field) };
}
