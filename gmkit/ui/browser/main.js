// The browser's half of a tool. It shows the HTML that Python draws, and sends taps back.
import { Connection } from "./connection.js";
import { Drafts, whereabouts } from "./drafts.js";
import { Suggestions, caretBeside, followCaret, openAtItsLine } from "./editor.js";
import { FIELDS, describe, edited, fieldsFor, restore, shown } from "./fields.js";
import { leaveSearch } from "./hits.js";
import { onKey } from "./keys.js";
import { Memory } from "./memory.js";
import { morph } from "./morph.js";
import { Pictures } from "./pictures.js";
import { BANNERS, SERVED, Status } from "./status.js";
import { DoubleTaps } from "./taps.js";

const AUTOSAVE = 700; // ms after a text has changed
const AS_IT_MOVES = "[data-set]:is([type=range], [type=search])";
const AUTOSAVED = "textarea[data-set]";

const valuesOf = (control) => JSON.parse(control.dataset.with ?? "{}");

class View {
  constructor(model, element) {
    element.classList.add("gm", "gm-screen");
    element.innerHTML = `<div tabindex="-1" class="frame"></div>${BANNERS}`;
    this.model = model;
    this.frame = element.firstElementChild;
    this.status = new Status(element, this.frame);
    this.memory = new Memory(model.get("memory"));
    this.drafts = new Drafts(this.memory);
    this.connection = new Connection(model, this);
    this.pictures = new Pictures(this.connection);
    this.suggestions = new Suggestions(element, this.connection);
    this.id = Math.random().toString(36).slice(2);
    this.taps = 0;
    this.doubleTaps = new DoubleTaps();
    this.sent = new Map(); // the taps with no answer yet
    this.unsaved = new Set(); // texts that are due to be saved
    this.painted = "";
    this.closing = new AbortController();
  }

  open() {
    this.listen();
    const unfinished = this.memory.get("unfinished");
    const tab = SERVED ? new URL(location).searchParams.get("tab") : null;
    const state = SERVED ? this.memory.get("state") : null;
    if (SERVED || unfinished) this.send(null, "resume", { state, tab, unfinished });
    else this.paint();
    this.connection.beat();
  }

  close() {
    this.saveTexts();
    this.closing.abort();
    this.pictures.close();
    this.connection.close();
  }

  listen() {
    const { signal } = this.closing;
    const on = (target, type, listener) => target.addEventListener(type, listener, { signal });
    on(this.frame, "submit", (event) => event.preventDefault());
    on(this.frame, "click", (event) => this.clicked(event));
    on(this.frame, "beforeinput", (event) => this.drafts.begin(event.target));
    on(this.frame, "input", (event) => this.typed(event.target));
    this.suggestions.listen(this.frame, signal);
    on(this.frame, "change", (event) => this.changed(event.target));
    this.frame.addEventListener("toggle", (event) => this.folded(event.target), { signal, capture: true });
    on(SERVED ? document : this.frame, "keydown", (event) => this.pressed(event));
    on(document, "visibilitychange", () => (document.hidden ? this.saveTexts() : this.connection.ask()));
    on(window, "pagehide", () => this.saveTexts());
    for (const [name, listener] of [
      ["change:html", () => this.paint()],
      ["change:reply", () => this.answered()],
    ]) {
      this.model.on(name, listener);
      signal.addEventListener("abort", () => this.model.off(name, listener));
    }
  }

  waiting() {
    return [...this.sent.keys()].at(-1) ?? null;
  }

  show(state, detail) {
    this.status.show(state, detail);
    const unfinished = state === "working" || (state === "lost" && this.sent.size > 0);
    if (state !== "lost" || unfinished) this.memory.set("unfinished", unfinished);
  }

  paint() {
    if (this.painted === this.model.get("html")) return;
    const marked = () => [...this.frame.querySelectorAll("[data-focus], [data-show]")];
    const before = new Map(marked().map((each) => [each, each.dataset.show]));
    const hadFocus = this.frame.contains(document.activeElement);
    const fresh = document.createElement("template");
    this.painted = this.model.get("html");
    fresh.innerHTML = this.painted;
    morph(this.frame, fresh.content);
    this.pictures.fill(this.frame);
    followCaret(this.frame);
    const broughtUp = marked().findLast((each) => !before.has(each) || before.get(each) !== each.dataset.show);
    if (broughtUp && this.sent.size) this.bringIntoView(broughtUp);
    const focused = this.frame.contains(document.activeElement) && !document.activeElement.disabled;
    if (hadFocus && !focused) this.frame.focus({ preventScroll: true });
    for (const field of this.drafts.refill(this.frame)) {
      if (field.matches(AUTOSAVED)) this.saveSoon(field);
      else if (field.matches("[data-set='']")) this.set(field); // the caret never left it
      field.closest("details")?.setAttribute("open", "");
    }
  }

  bringIntoView(element) {
    (element.form ?? element).scrollIntoView({ block: "nearest" });
    const hasMouse = matchMedia("(pointer: fine)").matches; // on a tablet, focus would pop up the keyboard
    if (element.matches("[data-focus]") && hasMouse) element.focus({ preventScroll: true });
    if (element.matches("[data-line] textarea")) openAtItsLine(element);
  }

  send(source, action, values, fields = [], extra = {}) {
    const tap = `${this.id} ${++this.taps}`;
    const typed = fields.map((field) => ({ field, value: shown(field), place: whereabouts(field), was: values.was }));
    this.sent.set(tap, typed);
    this.frame.setAttribute("aria-busy", "true");
    const tool = source?.closest("[data-tool]")?.dataset.tool ?? "bar";
    const { clock } = this.connection;
    this.connection.send({ kind: "tap", tap, tool, action, values, fields: fields.map(describe), clock, ...extra });
  }

  answered() {
    const reply = this.model.get("reply");
    const typed = this.sent.get(reply.tap);
    this.paint();
    if (!typed) return; // it is for another view of the same widget
    for (const tap of this.sent.keys()) {
      this.sent.delete(tap); // taps are answered in order, so no earlier one will be now
      if (tap === reply.tap) break;
    }
    this.settleFields(typed, reply);
    this.connection.free();
    if (!this.sent.size) this.frame.removeAttribute("aria-busy");
    if (this.moving && !this.sent.size) this.set(this.moving);
    if (reply.download) this.download(reply);
    if (SERVED) this.remember(reply);
  }

  /** A tap uses up what it took, and marks what it refused. */
  settleFields(typed, reply) {
    for (const { field, value, place, was } of typed) {
      if (was !== undefined && !reply.used.length) this.drafts.handBack(field, was);
      const refused = reply.refused.includes(field.name);
      if (refused) field.setAttribute("aria-invalid", "true");
      else field.removeAttribute("aria-invalid");
      if (reply.used.includes(field.name) && shown(field) === value) {
        restore(field);
        this.drafts.forget(place);
      }
    }
  }

  remember({ state, address: tab }) {
    this.memory.set("state", state);
    const address = new URL(location);
    if (!tab || address.searchParams.get("tab") === tab) return;
    address.searchParams.set("tab", tab);
    history.replaceState(null, "", address);
    if (this.frame.querySelector(".places")) scrollTo(0, 0);
    this.frame
      .querySelector("main [data-show][aria-current=true], .journal [data-show]")
      ?.scrollIntoView({ block: "center" });
  }

  clicked(event) {
    leaveSearch(this.frame, event.target);
    const button = event.target.closest("button[data-do]");
    if (button && !this.doubleTaps.isSecond(event, button, this.sent.size > 0)) this.tap(button);
    if (!button && this.doubleTaps.landsOnLast(event)) event.preventDefault(); // it would open a fold, or tick a box
  }

  pressed(event) {
    if (this.doubleTaps.isSecondEnter(event)) event.preventDefault();
    onKey(event, this.frame, (button) => this.tap(button));
  }

  folded(details) {
    if (!details.matches("[data-dice]:not([open])")) return;
    for (const field of details.querySelectorAll(FIELDS)) {
      restore(field);
      this.drafts.note(field);
    }
  }

  tap(source, values = {}, extra = {}) {
    if (this.status.state !== "ready" && !extra.file) return;
    this.saveTexts();
    this.send(source, source.dataset.do, { ...valuesOf(source), ...values }, fieldsFor(source), extra);
  }

  /** Send a field that acts by itself. */
  set(field, values = {}, extra = {}) {
    this.moving = field.matches(AS_IT_MOVES) && this.sent.size ? field : null; // it waits for the last answer
    if (this.moving) return;
    const listed = field.name.endsWith("[]");
    const fields = listed ? [...field.form.elements].filter((each) => each.name === field.name) : [field];
    this.send(field, field.dataset.set || "set", { ...valuesOf(field), ...values }, fields, extra);
  }

  typed(field) {
    field.removeAttribute("aria-invalid");
    this.doubleTaps.typed();
    this.drafts.note(field);
    if (field.matches(AS_IT_MOVES)) this.set(field);
    if (field.matches(AUTOSAVED)) this.saveSoon(field);
  }

  changed(field) {
    this.doubleTaps.forget();
    if (field.type === "file") this.upload(field);
    else if (field.matches(AUTOSAVED)) this.saveTexts();
    else if (field.matches("[data-set]") && !field.matches(AS_IT_MOVES) && edited(field)) this.set(field);
  }

  saveSoon(field) {
    if (!this.unsaved.size) setTimeout(() => this.saveTexts(), AUTOSAVE);
    this.unsaved.add(field);
  }

  saveTexts() {
    for (const field of this.unsaved) {
      const timeless = { clock: null }; // text is wanted however late it arrives
      if (field.isConnected) this.set(field, { was: this.drafts.handOver(field) }, timeless);
    }
    this.unsaved.clear();
  }

  async upload(input) {
    const [blob] = input.files;
    const limit = Number(input.dataset.limit);
    if (!blob) return;
    if (blob.size > limit) this.fail(`${blob.name} is larger than the limit of ${limit / 10 ** 6} MB.`);
    else {
      const file = `${this.id} ${++this.taps}`;
      this.frame.setAttribute("aria-busy", "true");
      await this.connection.upload(file, blob).then(
        () => this.tap(input, { filename: blob.name, ...caretBeside(input) }, { file }),
        (error) => this.fail(`${blob.name} could not be sent. ${error.message}`),
      );
    }
    input.value = "";
  }

  async download({ tap, download }) {
    try {
      const href = URL.createObjectURL(await this.connection.download(tap, download.size));
      Object.assign(document.createElement("a"), { href, download: download.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      this.connection.free();
    } catch (error) {
      this.fail(`${download.name} could not be fetched. ${error.message}`);
    }
  }

  fail(message) {
    this.send(null, "fail", { message }, [], { clock: null });
  }
}

function render({ model, el }) {
  if (!Map.groupBy || !AbortSignal.any || !CSS.supports("color", "light-dark(red, red)")) {
    el.textContent = "This browser is too old for gmkit, which needs Chrome 123, Firefox 124, Safari 17.5 or later.";
    return undefined;
  }
  const view = new View(model, el);
  view.open();
  return () => view.close();
}

export default { render };
