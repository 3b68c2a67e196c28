// Offers to install the app: in the settings, and on the dashboard of someone who has come back for another sticker.
"use strict";

(() => {
  /** @type {BeforeInstallPromptEvent | undefined} */
  let prompt;
  const byHand = navigator.standalone === false; // Only Safari on an iPhone or iPad says so.

  function offer() {
    const card = document.querySelector("[data-install]");
    if (!(card instanceof HTMLElement)) return;
    const earned = !localStorage.getItem("no-install") && document.querySelector('[data-hobby][data-done=true]:not([data-stickers="1"])');
    card.hidden = !(prompt || byHand) || (card.dataset.install === "suggested" && !earned);
    card.querySelector("[data-install-by=prompt]")?.toggleAttribute("hidden", !prompt);
    card.querySelector("[data-install-by=hand]")?.toggleAttribute("hidden", !byHand);
  }

  addEventListener("beforeinstallprompt", (event) => {
    event.preventDefault(); // The browser's own offer would come on arrival.
    prompt = event;
    offer();
  });
  document.addEventListener("htmx:load", offer);
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element) || !target.matches("[data-install] button")) return;
    if (target.matches("[data-install-by]")) prompt?.prompt();
    prompt = undefined;
    localStorage.setItem("no-install", "on");
    offer();
    document.getElementById("main")?.focus({ preventScroll: true });
  });
})();
