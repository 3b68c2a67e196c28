// Puts a form that is marked data-queue in the device's queue, if it cannot reach the site or may not have.
"use strict";
/* global queue */

(() => {
  const { viewer: account = "", page: kind } = document.body.dataset;
  if (!("serviceWorker" in navigator) || !account) return;
  const workers = navigator.serviceWorker, words = /** @type {HTMLElement} */ (document.getElementById("toast")).dataset;
  const silence = 10 * 1000, silenceWithPhotos = 30 * 1000;

  /** @type {Map<Element, { sent: Sent, handedOver?: boolean }>} the forms that are on their way */
  const sending = new Map();

  const hasCopy = async () => workers.controller && caches.match("/offline");

  /** @param {Element} form that is no longer on its way */
  function land(form) {
    const { sent, handedOver } = sending.get(form) ?? {};
    if (sent && handedOver) workers.controller?.postMessage({ saved: { id: sent.once, once: sent.once } });
    sending.delete(form);
    for (const field of form.querySelectorAll("[readonly]")) field.removeAttribute("readonly");
  }

  /** @type {(form: HTMLFormElement, sent: Sent) => Promise<void>} */
  async function keep(form, sent) {
    try {
      await queue.add(sent, kind === "offline"); // That page does not show the photos that are waiting.
    } catch {
      return toast(words.offline ?? ""); // The device has no room, and the form stays as it is.
    } finally {
      land(form);
    }
    localStorage.removeItem("leaving"); // They have gone on after a sign-out that failed.
    workers.ready.then(({ sync }) => sync?.register("queue")).catch(() => {});
    toast(words.kept ?? "");
    if (form.id !== "record-form") form.closest("details")?.removeAttribute("open");
    form.dispatchEvent(new CustomEvent("queued", { bubbles: true, detail: sent }));
    if (form.id === "record-form") return void ((await hasCopy()) && location.assign("/"));
    form.reset();
    for (const key of form.elements) if (key instanceof HTMLInputElement && key.name === "once") key.value = crypto.randomUUID();
  }

  // With a key from the first try on, the site knows a later one for the same.
  document.addEventListener("htmx:configRequest", ({ detail: { elt, formData } }) => {
    if (elt.matches("[data-queue]") && !formData.has("once")) formData.set("once", crypto.randomUUID());
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    const { elt: form, xhr, requestConfig: { formData } } = event.detail;
    if (!(form instanceof HTMLFormElement && form.matches("[data-queue]"))) return;
    if (sending.has(form)) return event.preventDefault();
    const sent = {
      account, once: String(formData.get("once")), path: form.getAttribute("action") ?? "", hobby: form.dataset.queue ?? "",
      fields: /** @type {[string, string][]} */ ([...formData].filter(([, value]) => typeof value === "string")),
      photos: /** @type {File[]} */ (formData.getAll("photos")).filter(({ size }) => size),
    };
    sending.set(form, { sent });
    for (const field of form.querySelectorAll("input")) field.readOnly = true; // What is typed now would not be sent.
    if (kind === "offline" || !navigator.onLine) {
      event.preventDefault();
      return void keep(form, sent);
    }
    let giveUp = 0;
    const wait = () => {
      clearTimeout(giveUp);
      giveUp = setTimeout(() => xhr.abort(), sent.photos.length > 0 ? silenceWithPhotos : silence);
    };
    wait();
    xhr.upload.addEventListener("progress", wait);
    xhr.addEventListener("loadend", () => clearTimeout(giveUp));
  }, true);

  for (const name of /** @type {const} */ (["htmx:beforeOnLoad", "htmx:sendError", "htmx:sendAbort", "htmx:timeout"])) {
    document.addEventListener(name, (event) => {
      const { elt, xhr } = event.detail, flight = sending.get(elt);
      if (isOurs(xhr) || xhr.status === 413) return flight && land(elt); // Any other answer is from something in the way.
      if (!flight && !elt.matches("#main, #today")) return;
      event.preventDefault();
      event.stopPropagation();
      if (flight) keep(/** @type {HTMLFormElement} */ (elt), flight.sent);
      // The dashboard could not be drawn afresh, and its buttons may be for yesterday.
      else if (elt.id === "main" && location.pathname === "/") hasCopy().then((has) => has && (elt.setAttribute("inert", ""), location.reload()));
    }, true);
  }

  // A page that goes out of sight may never run again, so the worker gets a copy of what is on its way.
  function handOver() {
    for (const flight of sending.values()) {
      if (!flight.handedOver) workers.controller?.postMessage({ hold: flight.sent });
      flight.handedOver = true;
    }
  }
  document.addEventListener("visibilitychange", handOver);
  addEventListener("pagehide", handOver);
})();
