// Help with typing Markdown: names for a link that has been begun, and starting at the scene that was on show.

const BEGUN = /\[\[([^[\]|#\n]{0,80})$/;

/** Where a place in a text area's text lies within the area. A copy is measured, since no browser tells. */
function spotInText(area, place) {
  const { font, padding, letterSpacing } = getComputedStyle(area);
  const copy = document.createElement("div");
  const mark = document.createElement("span");
  Object.assign(copy.style, { font, padding, letterSpacing, width: `${area.clientWidth}px` });
  copy.className = "measure";
  mark.textContent = "|";
  copy.append(area.value.slice(0, place), mark);
  area.closest(".gm").append(copy);
  const spot = { left: mark.offsetLeft, top: mark.offsetTop, bottom: mark.offsetTop + mark.offsetHeight };
  copy.remove();
  return spot;
}

export function openAtItsLine(area) {
  const lines = area.value.split("\n").slice(0, Number(area.closest("[data-line]").dataset.line));
  const place = lines.map((line) => `${line}\n`).join("").length;
  area.setSelectionRange(place, place);
  area.scrollTop = lines.length ? spotInText(area, place).top : 0;
}

/** The line that the caret is in, if the control belongs to an editor. */
export function caretBeside(control) {
  const area = control.closest("[data-tool]").querySelector("[data-line] textarea");
  return area ? { line: area.value.slice(0, area.selectionStart).split("\n").length - 1 } : {};
}

/** The preview shows about as far down the page as the caret is. */
export function followCaret(frame) {
  const area = frame.querySelector(".editor textarea:focus");
  const preview = frame.querySelector(".editor .preview");
  if (!area || !preview) return;
  const share = area.selectionStart / Math.max(area.value.length, 1);
  preview.scrollTop = share * preview.scrollHeight - preview.clientHeight / 2;
}

export class Suggestions {
  constructor(element, connection) {
    this.element = element;
    this.connection = connection;
    this.list = Object.assign(document.createElement("div"), { className: "card suggestions", hidden: true });
    this.list.setAttribute("role", "listbox");
    this.list.setAttribute("aria-label", "Names for the link");
    element.append(this.list);
  }

  listen(frame, signal) {
    frame.addEventListener("input", (event) => this.typed(event.target), { signal });
    frame.addEventListener("keydown", (event) => this.pressed(event), { signal, capture: true });
    frame.addEventListener("focusout", () => this.hide(), { signal });
    frame.addEventListener("pointerdown", () => this.hide(), { signal });
    this.list.addEventListener("mousedown", (event) => event.preventDefault(), { signal }); // the text keeps focus
    this.list.addEventListener("click", (event) => this.take(event.target.closest("[role=option]")), { signal });
  }

  /** What has been typed of a link that is still open. */
  begun() {
    return BEGUN.exec(this.area.value.slice(0, this.area.selectionStart).slice(-100))?.[1];
  }

  hide() {
    this.list.hidden = true;
  }

  async typed(field) {
    if (!field.matches("[data-links] textarea")) return;
    this.area = field;
    const begun = this.begun();
    if (begun === undefined) return this.hide();
    const names = JSON.parse(await (await this.connection.lookUp("names", begun)).text());
    if (begun === this.begun() && document.activeElement === field) this.show(names);
  }

  show(names) {
    const options = names.map(([kind, name], place) => {
      const option = document.createElement("div");
      option.append(name, Object.assign(document.createElement("small"), { textContent: kind }));
      option.setAttribute("role", "option");
      option.setAttribute("aria-selected", place === 0);
      option.dataset.name = name;
      return option;
    });
    this.list.replaceChildren(...options);
    this.list.hidden = !names.length;
    const [area, whole] = [this.area, this.element].map((each) => each.getBoundingClientRect());
    const spot = spotInText(this.area, this.area.selectionStart);
    const [top, bottom] = [spot.top, spot.bottom].map((edge) => area.top + edge - this.area.scrollTop);
    const fitsBelow = bottom + this.list.offsetHeight < visualViewport.offsetTop + visualViewport.height;
    const left = Math.min(area.left + spot.left - whole.left, whole.width - this.list.offsetWidth - 8);
    this.list.style.left = `${left}px`;
    this.list.style.top = `${(fitsBelow ? bottom + 4 : top - this.list.offsetHeight) - whole.top}px`;
  }

  pressed(event) {
    if (this.list.hidden) return;
    const options = [...this.list.children];
    const chosen = this.list.querySelector("[aria-selected=true]");
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      chosen.setAttribute("aria-selected", false);
      options.at((options.indexOf(chosen) + step) % options.length).setAttribute("aria-selected", true);
    } else if (event.key === "Enter" || event.key === "Tab") this.take(chosen);
    else if (event.key === "Escape") this.hide();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  take(option) {
    const { area } = this;
    const begun = this.begun();
    this.hide();
    if (!option || begun === undefined) return;
    const closed = area.value.startsWith("]]", area.selectionStart) ? 2 : 0;
    area.setSelectionRange(area.selectionStart - begun.length, area.selectionStart + closed);
    document.execCommand("insertText", false, `${option.dataset.name}]]`); // unlike setRangeText, it can be undone
  }
}
