// The players' page follows the campaign by server-sent events, and says when they stop coming.
const SILENCE = 6000; // ms
const main = document.querySelector("main");
const lost = document.querySelector(".lost");
let source;
let heard;

function listen() {
  source?.close();
  source = new EventSource(location.pathname.replace(/\/?$/, "/events"));
  heard = Date.now();
  source.onmessage = ({ data }) => {
    const html = JSON.parse(data);
    heard = Date.now();
    lost.hidden = true;
    if (html) main.innerHTML = html;
  };
}

setInterval(() => {
  if (Date.now() - heard < SILENCE) return;
  lost.hidden = false;
  listen();
}, 1000);
listen();
