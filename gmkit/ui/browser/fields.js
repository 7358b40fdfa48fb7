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
