// A double tap is one tap, even where the first has put another control under the finger.

const SOON = 400; // ms
const NEAR = 30; // px

const spotOf = (event) => (event.detail ? [event.clientX, event.clientY] : null); // a key has none

export class DoubleTaps {
  last = null;
  lastEnter = null;

  /** Whether a key is Enter again, with nothing typed since. The first may have moved on to the next die. */
  isSecondEnter(event) {
    if (event.key !== "Enter" || event.target.matches("textarea, [data-repeats]")) {
      this.lastEnter = null;
      return false;
    }
    if (event.repeat || (this.lastEnter && event.timeStamp - this.lastEnter < SOON)) return true;
    this.lastEnter = event.timeStamp;
    return false;
  }

  /** Whether a click only repeats the last. `unanswered` says that the last still waits for Python. */
  isSecond(event, button, unanswered) {
    const tap = {
      deed: `${button.dataset.do} ${button.dataset.with}`,
      repeats: "repeats" in button.dataset,
      time: event.timeStamp,
      spot: spotOf(event),
    };
    const { last } = this;
    if (last && !(last.repeats && tap.repeats)) {
      if (tap.deed === last.deed ? tap.time - last.time < SOON || unanswered : this.landsOnLast(event)) return true;
    }
    this.last = tap;
    return false;
  }

  /** Whether a click comes just after the last tap and at its spot, whatever is there now. */
  landsOnLast(event) {
    const { last } = this;
    const spot = spotOf(event);
    if (!spot || !last?.spot) return false;
    return event.timeStamp - last.time < SOON && Math.hypot(spot[0] - last.spot[0], spot[1] - last.spot[1]) < NEAR;
  }

  /** After typing, the same button means something new. */
  forget() {
    this.last = null;
  }

  typed() {
    this.forget();
    this.lastEnter = null;
  }
}
