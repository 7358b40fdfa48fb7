// The line to the kernel: a heartbeat, and files in pieces. The other end is connection.py.

const BEAT = 1500; // ms
const PATIENCE = 3; // silent heartbeats, before the connection counts as lost
const PATIENCE_AT_WORK = 20; // the same, in the middle of a file or of long work
const PIECE = 2 ** 19; // bytes
const PIECE_TIMEOUT = 30_000; // ms
const PIECE_TRIES = 3;

export class Connection {
  /** `view` has `waiting()`, which names the last tap with no answer, and `show(state, detail)`. */
  constructor(model, view) {
    this.model = model;
    this.view = view;
    this.clock = null; // the kernel's, when it was last heard
    this.silent = 0; // heartbeats since any sign of life
    this.unanswered = 0; // heartbeats since one was answered
    this.working = false;
    this.transfers = 0;
    this.awaited = new Map();
    this.listener = (message, buffers) => this.heard(message, buffers);
    model.on("msg:custom", this.listener);
    this.timer = setInterval(() => this.beat(), BEAT);
  }

  close() {
    clearInterval(this.timer);
    this.model.off("msg:custom", this.listener);
  }

  send(message, buffers = []) {
    try {
      this.model.send(message, undefined, buffers);
    } catch {
      // A dead kernel refuses messages, and the heartbeat notices.
    }
  }

  heard(message, buffers) {
    this.silent = 0;
    this.clock = message.clock ?? this.clock;
    if (message.kind === "piece") this.awaited.get(`${message.file} ${message.at}`)?.({ ...message, buffers });
    else if (message.kind === "nudge") this.ask();
    else if (message.kind === "beat") this.free();
    else if (this.view.waiting()) this.show("working", { seconds: message.seconds });
    else if (this.unanswered > 1) this.show("busy");
  }

  /** The kernel has answered a heartbeat or a tap. */
  free() {
    this.silent = 0;
    this.unanswered = 0;
    if (!this.transfers) this.show("ready");
  }

  show(state, detail = {}) {
    this.working = state === "working";
    this.view.show(state, detail);
  }

  ask() {
    this.send({ kind: "beat", waiting: this.view.waiting(), checksum: this.model.get("checksum") });
  }

  beat() {
    const patience = this.working ? PATIENCE_AT_WORK : PATIENCE;
    if (this.silent >= patience) this.view.show("lost", { overdue: this.silent - patience });
    this.silent += 1;
    this.unanswered += 1;
    this.ask();
  }

  /** Send one message about a piece of a file until it is answered. */
  async exchange(message, buffers) {
    const key = `${message.file} ${message.at}`;
    for (let tries = 0; tries < PIECE_TRIES; tries++) {
      const answer = await new Promise((resolve) => {
        this.awaited.set(key, resolve);
        setTimeout(resolve, PIECE_TIMEOUT, null);
        this.send(message, buffers);
      });
      this.awaited.delete(key);
      if (answer?.error) throw new Error(answer.error);
      if (answer) return answer.buffers;
    }
    throw new Error("The connection dropped.");
  }

  /** Ask for something that needs no drawing. */
  async lookUp(what, words) {
    return new Blob(await this.exchange({ kind: "question", file: `${Math.random()}`, at: 0, what, words }));
  }

  /** Call `each` with the start of every piece, showing how far it has got. */
  async inPieces(size, each) {
    this.transfers += 1;
    try {
      for (let at = 0; at === 0 || at < size; at += PIECE) {
        if (size > PIECE) this.show("working", { share: at / size });
        await each(at);
      }
    } finally {
      this.transfers -= 1;
    }
  }

  upload(file, blob) {
    return this.inPieces(blob.size, async (at) => {
      const piece = await blob.slice(at, at + PIECE).arrayBuffer();
      await this.exchange({ kind: "upload", file, at }, [piece]);
    });
  }

  async download(file, size) {
    const pieces = [];
    await this.inPieces(size, async (at) => {
      pieces.push(...(await this.exchange({ kind: "download", file, at, size: PIECE })));
    });
    return new Blob(pieces);
  }
}
