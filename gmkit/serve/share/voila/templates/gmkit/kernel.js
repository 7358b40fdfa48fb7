// Ties a page to its kernel from its first moment, long before Voila's own script has loaded.
{
  const WATCH = 1500; // ms between questions about the kernel
  const kernel = "/gmkit/kernels/{{ page_config.kernelId }}";
  const xsrf = () => document.cookie.match(/\b_xsrf=([^;]*)/)?.[1];
  Object.assign(document.documentElement.dataset, { gmkit: "", kernel });

  // The server shuts a kernel down when its page closes, but only with this cookie.
  if (!xsrf()) {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const token = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    document.cookie = `_xsrf=${token}; path=/; SameSite=Strict`;
  }
  addEventListener("pagehide", ({ persisted }) => {
    if (!persisted) navigator.sendBeacon(kernel, new URLSearchParams({ _xsrf: xsrf() }));
  });

  // Once there is a screen, its own heartbeat takes over.
  const watch = async () => {
    if (document.querySelector(".gm-screen")) return;
    const answer = await fetch(kernel, { cache: "no-store" }).catch(() => null);
    if (answer?.status === 410) location.reload();
    else setTimeout(watch, WATCH);
  };
  watch();
}
