// Text that is typed and not yet saved. It outlasts a reload, and a visit to another tool.
import { edited, shown } from "./fields.js";

const TEXTS = "textarea, input[type=text], [data-changes] input:not([type=checkbox])";

/** A field's name, after the keys of all that it lies in. */
function whereabouts(field) {
  const keys = [field.name];
  for (let node = field; node; node = node.parentElement) {
    if (node.dataset.key) keys.push(node.dataset.key);
  }
  return keys.join("/");
}

export class Drafts {
  constructor(memory) {
    this.memory = memory;
    this.texts = new Map(memory.get("drafts") ?? []);
    this.met = new WeakSet();
  }

  /** Keep what is in a field, or forget it once it is saved. */
  note(field) {
    if (!field.matches(TEXTS)) return;
    if (edited(field)) this.texts.set(whereabouts(field), shown(field));
    else if (!this.texts.delete(whereabouts(field))) return;
    this.memory.set("drafts", [...this.texts]);
  }

  forget(place) {
    if (this.texts.delete(place)) this.memory.set("drafts", [...this.texts]);
  }

  placeOf(field) {
    return whereabouts(field);
  }

  /** Put each draft back into a field that has just appeared, and return those fields. */
  refill(frame) {
    const refilled = [];
    for (const field of frame.querySelectorAll(TEXTS)) {
      const draft = this.met.has(field) ? undefined : this.texts.get(whereabouts(field));
      this.met.add(field);
      if (draft !== undefined) {
        field.value = draft;
        if (edited(field)) refilled.push(field);
      }
      this.note(field);
    }
    return refilled;
  }
}
