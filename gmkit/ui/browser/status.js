// Telling the GM that the kernel is at work, busy or lost.

export const SERVED = "gmkit" in document.documentElement.dataset; // under `gmkit serve`, not in JupyterLab

const LONGEST_SILENCE = 10; // heartbeats

const WAY_BACK = SERVED
  ? "This page will come back by itself. If gmkit was stopped, start it and open the new address."
  : "If the kernel has stopped, run this cell again.";

export const BANNERS = `
  <div class="working" role="status" hidden><p><span></span><progress></progress></p></div>
  <div class="lost" role="alert" hidden>
    <p><b>The connection to gmkit is lost.</b> All that the screen has shown as done is saved. ${WAY_BACK}</p>
  </div>`;

/** A cell that never lets go of Python silences even the kernel's signs of life, but JupyterLab knows of it. */
function cellIsRunning(element) {
  const indicator = element.closest(".jp-NotebookPanel")?.querySelector(".jp-Notebook-ExecutionIndicator");
  return indicator?.dataset.status === "busy";
}

export class Status {
  constructor(element, frame) {
    this.element = element;
    this.frame = frame;
    this.working = element.querySelector(".working");
    this.lost = element.querySelector(".lost");
    this.state = "ready";
  }

  /** `state` is ready, working, busy or lost. */
  show(state, { share, seconds, overdue }) {
    this.state = state === "lost" && cellIsRunning(this.element) ? "busy" : state;
    this.working.hidden = !["working", "busy"].includes(this.state);
    this.lost.hidden = this.state !== "lost";
    this.frame.inert = this.state === "lost";

    const [words, bar] = this.working.querySelectorAll("span, progress");
    if (share === undefined) bar.removeAttribute("value");
    else bar.value = share;
    if (this.state === "busy") words.textContent = "The kernel is busy. Taps will work again when it is free.";
    else if (share === undefined) words.textContent = `Working… ${Math.round(seconds ?? 0)} s`;
    else words.textContent = `Sending the file… ${Math.round(share * 100)}%`;

    if (this.state === "lost" && SERVED && overdue) this.reloadIfServed(overdue);
  }

  async reloadIfServed(overdue) {
    const options = { cache: "no-store", signal: AbortSignal.timeout(1500) };
    const ask = (address) => fetch(address, options).catch(() => null);
    const kernel = await ask(document.documentElement.dataset.kernel);
    if (kernel?.status === 204 && overdue < LONGEST_SILENCE) return; // it runs, and may yet finish what it is doing
    const answer = await ask("/gmkit/alive");
    if (answer?.status !== 204 || this.state !== "lost" || this.reloading) return;
    this.reloading = true;
    location.reload();
  }
}
