// Asks for permission to push when someone sets a reminder or presses the button for it, and says why if it cannot be had.
"use strict";
/* global subscribeToPush */

(() => {
  const { viewer, signIn } = document.body.dataset;
  const slowService = 15 * 1000, slowPerson = 60 * 1000;

  function state() {
    if (!isSecureContext) return "insecure";
    if (!("PushManager" in window)) return navigator.standalone === false ? "home_screen" : "unsupported";
    return Notification.permission === "denied" ? "blocked" : "possible";
  }

  const turnedOff = () => localStorage.getItem("push") === `${viewer} off`;

  function explain() {
    for (const part of document.querySelectorAll("[data-push-state]")) {
      const known = part.closest("[data-reminder]") && state() === "possible" && (turnedOff() ? "off" : Notification.permission === "granted" && "on");
      part.toggleAttribute("hidden", part.getAttribute("data-push-state") !== (known || state()));
    }
  }
  document.addEventListener("htmx:load", explain);

  /** @type {(milliseconds: number) => Promise<never>} */
  const giveUp = (milliseconds) => new Promise((_, reject) => setTimeout(reject, milliseconds));

  /** @returns {Promise<string>} what to say if the person agreed and it still failed */
  async function turnOn() {
    if ((await Promise.race([Notification.requestPermission(), giveUp(slowPerson)]).catch(() => {})) !== "granted") return "";
    try {
      await Promise.race([navigator.serviceWorker.ready.then(subscribeToPush), giveUp(slowService)]);
      localStorage.setItem("push", `${viewer} ${signIn}`);
      return "";
    } catch {
      return document.querySelector("[data-push]")?.getAttribute("data-failed") ?? "";
    }
  }

  document.addEventListener("click", async ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    if (target.matches("[data-here] [data-push-off]")) localStorage.setItem("push", `${viewer} off`);
    if (!target.matches("[data-push-on]")) return;
    target.disabled = true;
    const failure = await turnOn();
    if (!failure && Notification.permission === "granted") return location.replace("/settings/push");
    target.disabled = false;
    target.focus();
    toast(failure);
    explain();
  });

  // Leaving the page would dismiss the browser's question. So the reminder is saved behind it, and sent again afterwards, which changes nothing more.
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!(form instanceof HTMLFormElement && form.matches("[data-reminder]")) || !new FormData(form).get("hour") || state() !== "possible" || turnedOff()) return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    const saving = fetch(form.action, { method: "POST", body: new FormData(form), redirect: "manual", keepalive: true }).catch(() => {});
    const [failure] = await Promise.all([turnOn(), saving]);
    sessionStorage.setItem("push-failure", failure);
    form.ariaBusy = null;
    form.submit();
  });

  const failure = sessionStorage.getItem("push-failure");
  if (failure) toast(failure);
  sessionStorage.removeItem("push-failure");
})();
