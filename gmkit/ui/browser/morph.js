// Making the page like a fresh drawing in place, so that focus, scrolling, open folds and typed text all survive.
import { FIELDS, edited, keepingCaret, restore, show, shown } from "./fields.js";

const OURS = ["open", "aria-invalid", "src"]; // attributes that the browser's half looks after

function keyOf(node) {
  const marks = ["data-key", "name", "class"].map((name) => node.getAttribute?.(name));
  return `${node.nodeName} ${marks.find(Boolean) ?? ""}`;
}

function morphAttributes(old, fresh) {
  for (const { name } of [...old.attributes]) {
    if (!OURS.includes(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (!OURS.includes(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}

function morphNode(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  const typed = edited(old) ? shown(old) : null;
  morphAttributes(old, fresh);
  keepingCaret(old, () => morph(old, fresh));
  if (typed === null) {
    if (old.matches(FIELDS)) restore(old);
  } else if (old.options) {
    show(old, typed);
  }
}

/** Give `old` the children of `fresh`. */
export function morph(old, fresh) {
  const waiting = Map.groupBy(old.childNodes, keyOf);
  const pairs = [...fresh.childNodes].map((node) => [waiting.get(keyOf(node))?.shift(), node]);
  for (const node of [...waiting.values()].flat()) node.remove();
  let cursor = old.firstChild;
  for (const [match, node] of pairs) {
    if (match) morphNode(match, node);
    if (match && match === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(match ?? node, cursor);
  }
}
