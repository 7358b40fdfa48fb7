// A player's page follows the campaign by server-sent events, and says when they stop coming.
const SILENCE = 5000; // ms
const lost = document.querySelector(".lost");
const sent = document.querySelector("[data-part=sent]");
const news = document.querySelector(".news");
let unseen; // what the GM has sent, until it has been in view
let source;
let heard = Date.now();

/** A fold that was open stays so. */
function replace(part, html) {
  const wasOpen = part.querySelector("details[open]");
  part.innerHTML = html;
  if (wasOpen) part.querySelector("details")?.setAttribute("open", "");
}

/** A button leads to something new, until its start is in view and clear of whose turn it is. */
function pointTo(element) {
  const start = element?.getBoundingClientRect().top;
  const covered = document.querySelector("[data-part=turn]").getBoundingClientRect().bottom;
  unseen = start >= covered && start < innerHeight ? null : element;
  news.hidden = !unseen;
}

/** The text and the picture on show, each by what tells it from another. */
function onShow() {
  const shown = [...sent.querySelectorAll("blockquote, .zoom")];
  return new Map(shown.map((each) => [each.querySelector("img")?.src ?? each.textContent, each]));
}

/** Nobody holds the shared screen, so that goes to what is new by itself. */
function announce(before, isShared) {
  const isNew = (key) => !before.has(key) || before.get(key) === unseen;
  const [, element] = [...onShow()].find(([key]) => isNew(key)) ?? [];
  if (isShared) element?.scrollIntoView();
  else pointTo(element);
}

function listen() {
  source?.close();
  source = new EventSource(location.pathname.replace(/\/?$/, "/events"));
  source.onmessage = ({ data }) => {
    const parts = JSON.parse(data);
    heard = Date.now();
    lost.hidden = true;
    if (!parts) return location.reload(); // the link has ended, and its page says so
    const before = onShow();
    for (const [name, html] of Object.entries(parts)) replace(document.querySelector(`[data-part=${name}]`), html);
    const isShared = !document.querySelector("[data-part=sheet] *");
    if (isShared && parts.fight) document.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    if ("sent" in parts) announce(before, isShared);
  };
}

/** The server may be down, or back, or no longer know this link. */
async function tryAgain() {
  const answer = await fetch(location, { signal: AbortSignal.timeout(SILENCE) }).catch(() => null);
  if (answer?.status === 404) location.reload();
  else if (answer?.ok) listen();
}

setInterval(() => {
  if (Date.now() - heard < SILENCE) return;
  lost.hidden = false;
  tryAgain();
}, 2000);
addEventListener("scroll", () => pointTo(unseen));
news.addEventListener("click", () => {
  unseen?.scrollIntoView();
  pointTo(null);
});
document.addEventListener("visibilitychange", () => document.hidden || listen());
document.addEventListener("click", ({ target, offsetX, offsetY }) => {
  const button = target.closest(".zoom");
  const [across, down] = [offsetX / target.clientWidth, offsetY / target.clientHeight];
  if (!button?.classList.toggle("zoomed")) return;
  button.scrollTo(across * button.scrollWidth - innerWidth / 2, down * button.scrollHeight - innerHeight / 2);
});
listen();
