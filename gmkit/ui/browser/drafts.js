// What is typed or chosen, and not yet saved. It outlasts a reload, and a visit to another tool.
import { edited, given, show, shown } from "./fields.js";

const DRAFTED = [
  "textarea",
  "input[type=text]",
  "input[inputmode]",
  "input[type=checkbox]:not([data-set])",
  "select[name]:not([data-set])",
].join(", ");

/** A field's name, after the keys of all that it lies in. */
export function whereabouts(field) {
  const keys = field.type === "checkbox" ? [field.value, field.name] : [field.name];
  for (let node = field; node; node = node.parentElement) {
    if (node.dataset.key) keys.push(node.dataset.key);
  }
  return keys.join("/");
}

export class Drafts {
  constructor(memory) {
    this.memory = memory;
    this.texts = new Map(memory.get("drafts") ?? []);
    this.origins = new WeakMap(); // for each field, the text from which the typing in it began
  }

  /** Called before each change by the keyboard. */
  begin(field) {
    if (!edited(field)) this.origins.set(field, given(field));
  }

  /** The text that an autosave starts from, which is then the one that it sends. */
  handOver(field) {
    const was = this.origins.get(field) ?? given(field);
    this.origins.set(field, shown(field));
    return was;
  }

  /** An autosave has failed, so the next starts from the same text. */
  handBack(field, was) {
    this.origins.set(field, was);
  }

  /** Keep what is in a field, or forget it once it is saved. */
  note(field) {
    if (!field.matches(DRAFTED)) return;
    if (edited(field)) this.texts.set(whereabouts(field), { text: shown(field), was: this.origins.get(field) });
    else if (!this.texts.delete(whereabouts(field))) return;
    this.memory.set("drafts", [...this.texts]);
  }

  forget(place) {
    if (this.texts.delete(place)) this.memory.set("drafts", [...this.texts]);
  }

  /** Put each draft back into a field that has just appeared, and return those fields. */
  refill(frame) {
    const refilled = [];
    for (const field of frame.querySelectorAll(DRAFTED)) {
      if (!this.origins.has(field)) {
        const draft = this.texts.get(whereabouts(field));
        this.origins.set(field, draft?.was ?? given(field));
        if (draft) show(field, draft.text);
        if (edited(field)) refilled.push(field);
      }
      this.note(field);
    }
    return refilled;
  }
}
