// The browser's half of a screen. It shows the HTML that Python draws, and sends taps back.

const BEAT = 1500; // ms between heartbeats
const MISSED = 3; // heartbeats without an answer, before the page says so
const served = "gmkit" in document.documentElement.dataset; // under `gmkit serve`, not in JupyterLab

// What a field shows now, and what Python last gave it.
const isField = (node) => node.matches("input:not([type=file]), select, textarea");
const now = (field) => (field.type === "checkbox" ? field.checked : field.value);
function given(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  if (!field.options) return field.defaultValue;
  return (field.querySelector("option[selected]") ?? field.options[0])?.value ?? "";
}
const edited = (field) => isField(field) && now(field) !== given(field);
// A tap uses up what was typed, but a choice from a list stands for the next tap too.
const stays = (field) => field.options && !field.matches("[data-set], [data-changes] *");
function restore(field) {
  if (now(field) !== given(field)) field[field.type === "checkbox" ? "checked" : "value"] = given(field);
}

// Make `old` like `fresh` in place, so that focus, scrolling, open folds and typed text all survive.
function morph(old, fresh, parked) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  const typed = edited(old) ? now(old) : null;
  for (const { name } of [...old.attributes]) if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  morphChildren(old, fresh, parked);
  if (isField(old) && typed === null) restore(old);
  else if (old.options) old.value = [...old.options].some((option) => option.value === typed) ? typed : given(old);
}

const keyOf = (node) => [node.nodeName, ...["data-key", "name", "class"].map((name) => node.getAttribute?.(name)).filter(Boolean).slice(0, 1)].join();

function morphChildren(old, fresh, parked) {
  const waiting = Map.groupBy(old.childNodes, keyOf);
  const pairs = [...fresh.childNodes].map((node) => [waiting.get(keyOf(node))?.shift() ?? parked.get(keyOf(node)), node]);
  for (const node of [...waiting.values()].flat()) {
    // A tab, or a sheet that is folded away, keeps what was typed in it.
    const keeps = node.nodeName === "MAIN" || (node.matches?.(".sheet") && [...node.querySelectorAll("[data-changes] *")].some(edited));
    if (keeps) parked.set(keyOf(node), node);
    else parked.delete(keyOf(node));
    node.remove();
  }
  let cursor = old.firstChild;
  for (const [match, node] of pairs) {
    if (match) morph(match, node, parked);
    if (match && match === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(match ?? node, cursor);
  }
}

// `a.b` nests, and `a[]` lists the ticked boxes.
function valuesOf(fields) {
  const values = Object.create(null);
  for (const field of fields) {
    const path = field.name.replace(/\[\]$/, "").split(".").map(decodeURIComponent);
    const last = path.pop();
    const parent = path.reduce((inner, key) => (inner[key] ??= Object.create(null)), values);
    if (field.name.endsWith("[]")) (parent[last] ??= []).push(...(field.checked ? [field.value] : []));
    else parent[last] = now(field);
  }
  return values;
}

function render({ model, el }) {
  el.classList.add("gm", "gm-screen");
  el.innerHTML = `<div tabindex="-1" class="frame"></div>
    <div class="lost" role="alert" hidden><p><b>The connection to gmkit is lost.</b> Everything so far is saved.
    ${served ? "This page will come back by itself. If gmkit was stopped, start it and open the new address." : "If the kernel has stopped, run this cell again."}</p></div>`;
  const [frame, banner] = el.children;
  const [parked, sent, view] = [new Map(), new Map(), Math.random().toString(36).slice(2)];
  const memory = `gmkit ${model.get("place")}`;
  let [painted, taps, clock, missed, sliding, pause] = ["", 0, null, 0, null, null];

  function paint() {
    if (painted === model.get("html")) return;
    const marked = () => [...frame.querySelectorAll("[data-focus], [data-show]")].map((each) => [each, each.dataset.show]);
    const [fresh, focused, before] = [document.createElement("template"), el.contains(document.activeElement), new Map(marked())];
    fresh.innerHTML = painted = model.get("html");
    morphChildren(frame, fresh.content, parked);
    // What a tap has just brought up is scrolled into sight.
    const [wanted] = marked().findLast(([each, token]) => !before.has(each) || before.get(each) !== token) ?? [];
    if (wanted && sent.size) {
      (wanted.matches("input") ? wanted.form : wanted).scrollIntoView({ block: "nearest" });
      if (wanted.matches("[data-focus]") && matchMedia("(pointer: fine)").matches) wanted.focus({ preventScroll: true }); // no keyboard pops up on a tablet
    }
    if (focused && !el.contains(document.activeElement)) frame.focus({ preventScroll: true });
  }

  function send(action, values, fields = [], buffers = []) {
    const tap = `${view} ${++taps}`;
    sent.set(tap, fields.map((field) => [field, now(field)]));
    frame.setAttribute("aria-busy", "true");
    model.send({ tap, action, values, clock, tab: frame.querySelector("main")?.dataset.key }, undefined, buffers);
  }

  function answered() {
    const reply = model.get("reply");
    paint();
    for (const [field, value] of reply.ok ? (sent.get(reply.tap) ?? []) : []) if (now(field) === value && !stays(field)) restore(field);
    for (const tap of sent.keys()) if (sent.has(reply.tap)) sent.delete(tap); // no earlier tap will be answered now
    if (!sent.size) frame.removeAttribute("aria-busy");
    if (sliding && !sent.size) set(sliding);
    if (!served) return;
    sessionStorage.setItem(memory, JSON.stringify(reply.state));
    const address = new URL(location);
    if (address.searchParams.get("tab") === reply.state.tab) return;
    address.searchParams.set("tab", reply.state.tab);
    history.replaceState(null, "", address);
    scrollTo(0, 0);
  }

  function act(source, extra = {}, buffers = []) {
    const form = source.closest("form");
    let fields = [...(form?.elements ?? [])].filter((field) => isField(field) && field.name);
    if (form?.hasAttribute("data-changes")) fields = fields.filter(edited);
    send(source.dataset.do, { ...valuesOf(fields), ...JSON.parse(source.dataset.with ?? "{}"), ...extra }, fields, buffers);
  }

  function set(field) {
    sliding = field.type === "range" && sent.size ? field : null; // a slider waits for the last answer
    const together = field.name.endsWith("[]") ? [...field.form.querySelectorAll(`[name="${field.name}"]`)] : [field];
    if (!sliding) send(field.dataset.set || "set", { ...valuesOf(together), ...JSON.parse(field.dataset.with ?? "{}") }, together);
  }

  async function upload(input) {
    const [file, limit] = [input.files[0], Number(input.dataset.limit)];
    if (file?.size > limit) send("too_large", { name: file.name, limit });
    else if (file) act(input, { filename: file.name }, [await file.arrayBuffer()]);
    input.value = "";
  }

  function shortcut(event) {
    const typing = event.target.closest?.("input:not([type=checkbox]), select, textarea, [contenteditable]");
    if (typing && event.key === "Escape" && el.contains(typing)) return frame.focus({ preventScroll: true });
    // Where a typed die could be for any of several buttons, Enter goes on to them.
    const choices = event.key === "Enter" && typing?.matches("input:not([data-set])") && !typing.form?.querySelector("[type=submit]");
    if (choices) return event.preventDefault(), typing.form?.querySelector("button")?.focus();
    if (typing || event.ctrlKey || event.metaKey || event.altKey || event.repeat || frame.inert) return;
    const key = /^[a-z]$/i.test(event.key) ? (event.shiftKey ? "Shift+" : "") + event.key.toUpperCase() : event.key;
    const button = frame.querySelector(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (button) event.preventDefault();
    button?.click();
  }

  function heard(message, buffers) {
    if (message.clock) [clock, missed, banner.hidden, frame.inert] = [message.clock, 0, true, false];
    if (!message.download || !sent.has(message.tap)) return;
    const link = Object.assign(document.createElement("a"), { download: message.download, href: URL.createObjectURL(new Blob(buffers)) });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }

  async function beat() {
    const lost = missed++ >= MISSED;
    if (lost) [banner.hidden, frame.inert] = [false, true];
    try {
      model.send({ action: "beat", waiting: [...sent.keys()].at(-1) ?? null, checksum: model.get("checksum") });
    } catch {} // a dead kernel refuses messages, and the count above notices
    if (!lost || !served) return;
    const server = await fetch("/gmkit/alive", { cache: "no-store", signal: AbortSignal.timeout(BEAT) }).catch(() => null);
    if (server?.status !== 204 || missed <= MISSED + 1) return;
    clearInterval(timer);
    location.reload();
  }

  frame.addEventListener("submit", (event) => event.preventDefault());
  frame.addEventListener("click", ({ target }) => target.closest("button[data-do]") && act(target.closest("button[data-do]")));
  frame.addEventListener("input", ({ target }) => {
    if (target.matches("[data-set]:is([type=range], [type=search])")) set(target);
    clearTimeout(pause);
    if (target.matches("textarea[data-set]")) pause = setTimeout(() => set(target), 700); // notes save themselves
  });
  frame.addEventListener("change", ({ target }) => {
    if (target.type === "file") upload(target);
    else if (target.matches("[data-set]:not([type=range], [type=search])")) set(target);
  });
  const gone = new AbortController();
  (served ? document : frame).addEventListener("keydown", shortcut, { signal: gone.signal });
  document.addEventListener("visibilitychange", () => document.hidden || beat(), { signal: gone.signal });
  model.on("change:html", paint);
  model.on("change:reply", answered);
  model.on("msg:custom", heard);

  const timer = setInterval(beat, BEAT);
  const [tab, state] = served ? [new URL(location).searchParams.get("tab"), sessionStorage.getItem(memory)] : [];
  if (tab || state) send("resume", { ...JSON.parse(state ?? "{}"), ...(tab && { tab }) });
  else paint();
  beat();
  return () => (clearInterval(timer), gone.abort());
}

export default { render };
