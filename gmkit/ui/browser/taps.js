// A double tap is one tap, even where the first has put another button under the finger.

const SOON = 400; // ms
const NEAR = 30; // px

export class DoubleTaps {
  last = null;

  /** Whether a click only repeats the last. `unanswered` says that the last still waits for Python. */
  isSecond(event, button, unanswered) {
    const tap = {
      deed: `${button.dataset.do} ${button.dataset.with}`,
      repeats: "repeats" in button.dataset,
      time: event.timeStamp,
      spot: event.detail ? [event.clientX, event.clientY] : null, // a key has none
    };
    const { last } = this;
    if (last && !(last.repeats && tap.repeats)) {
      const soon = tap.time - last.time < SOON;
      const near = tap.spot && last.spot && Math.hypot(tap.spot[0] - last.spot[0], tap.spot[1] - last.spot[1]) < NEAR;
      if (tap.deed === last.deed ? soon || unanswered : soon && near) return true;
    }
    this.last = tap;
    return false;
  }

  /** After typing, the same button means something new. */
  forget() {
    this.last = null;
  }
}
