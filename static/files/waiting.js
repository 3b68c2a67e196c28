// Shows what waits in the device's queue, and warns of it before signing out.
"use strict";
/* global queue */

(() => {
  const { viewer = "", page: kind } = document.body.dataset;
  const words = /** @type {HTMLElement} */ (document.getElementById("toast")).dataset;
  const retry = 20 * 1000;

  /** @type {Entry[]} */
  let entries = [];

  document.addEventListener("submit", (event) => {
    const warning = event.submitter?.dataset.unsent;
    if (!warning) return;
    if ((entries.length > 0 || Object.keys(localStorage).some((key) => key.startsWith(`draft ${viewer} `))) && !confirm(warning)) {
      event.preventDefault();
      return event.stopPropagation();
    }
    localStorage.setItem("leaving", viewer); // for pages.js, if the site's answer is lost
  }, true);

  if (!("serviceWorker" in navigator) || !viewer) return;
  const announce = (/** @type {string} */ name) => document.dispatchEvent(new CustomEvent(name, { detail: entries }));

  /** @param {File} photo */
  function thumbnail(photo) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(photo), alt: photo.name });
    image.addEventListener("error", () => image.replaceWith(Object.assign(document.createElement("span"), { className: "tag", textContent: photo.name })));
    return image;
  }

  /** @type {(entry: Entry, panel: HTMLElement) => Element} */
  function row(entry, panel) {
    const item = /** @type {HTMLElement} */ (panel.querySelector("template")?.content.firstElementChild?.cloneNode(true));
    const part = (/** @type {string} */ name) => /** @type {Element} */ (item.querySelector(`[data-part=${name}]`));
    const { refusal, photos } = entry, sent = new URLSearchParams(entry.fields), [, , , , day, adds] = entry.path.split("/");
    const language = document.documentElement.lang.replace("en", "en-GB"), minutes = Number(sent.get("minutes"));
    part("title").append(`${entry.hobby} · ${new Date(day).toLocaleDateString(language, { timeZone: "UTC", month: "long", day: "numeric" })}`);
    part("text").append([
      sent.get("amount") && `${sent.get("amount")} ${sent.get("amount_unit") ?? ""}`,
      minutes && minutes.toLocaleString(language, { style: "unit", unit: "minute" }), sent.get("activity"), sent.get("note"),
    ].filter(Boolean).join(" · "));
    part("photos").append(...photos.map(thumbnail));
    part("refusal").append(refusal ? refusal.text || (words.tooLarge ?? "") : "");
    item.toggleAttribute("data-refused", !!refusal);
    if (refusal && refusal.status !== 404 && !adds) item.querySelector("a")?.setAttribute("href", `${entry.path}#${entry.once}`);
    else item.querySelector("a")?.remove();
    item.querySelector("button")?.addEventListener("click", async () => {
      if ((sent.get("note") || photos.length > 0) && !confirm(panel.dataset.sure)) return;
      await queue.remove(entry);
      await show();
      document.getElementById("main")?.focus({ preventScroll: true });
    });
    return item;
  }

  async function show() {
    entries = await queue.of(viewer);
    announce("waiting");
    const panel = document.getElementById("waiting"), list = panel?.querySelector("ul");
    if (!panel || !list) return;
    const state = entries.map(({ once, refusal }) => once + refusal?.status).join();
    if (state !== (panel.dataset.state ?? "")) {
      for (const { src } of list.querySelectorAll("img")) URL.revokeObjectURL(src);
      list.replaceChildren(...entries.map((entry) => row(entry, panel)));
    }
    Object.assign(panel, { hidden: entries.length === 0 }).dataset.state = state;
    for (const tap of document.querySelectorAll("form[data-queue][data-one-tap]")) {
      const waits = entries.some(({ path, refusal }) => !refusal && path === tap.getAttribute("action"));
      if (waits === tap.hasAttribute("hidden")) continue;
      tap.toggleAttribute("hidden");
      if (waits) tap.insertAdjacentHTML("afterend", '<span class="pill order-last bg-good-soft text-good" tabindex="-1" data-waiting></span>');
      if (waits) tap.nextElementSibling?.append(panel.dataset.tag ?? "");
      else tap.nextElementSibling?.remove();
    }
  }

  document.addEventListener("queued", async ({ target }) => {
    await show();
    if (target instanceof Element) /** @type {HTMLElement | null | undefined} */ (target.closest("[data-hobby]")?.querySelector("[data-waiting], summary"))?.focus();
    announce("unsent");
  });
  navigator.serviceWorker.onmessage = async (/** @type {MessageEvent<Partial<Synced> & { outdated?: true }>} */ { data }) => {
    if (data.sent || data.refused) toast((data.refused ? words.unsent : words.sent) ?? "");
    if (data.sent || data.outdated) announce("changed");
    await show();
  };
  document.addEventListener("htmx:load", ({ target }) => target instanceof Element && target.querySelector("#waiting, [data-unsent], [data-queue]") && show());
  addEventListener("pageshow", ({ persisted }) => persisted && show());
  setInterval(() => !document.hidden && (kind === "offline" || entries.some(({ refusal }) => !refusal)) && announce("unsent"), retry);
})();
