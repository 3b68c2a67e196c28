// Puts a record that cannot reach the site in the device's queue, and shows what waits there.
"use strict";
/* global queue */

(() => {
  const { viewer = "", page: kind } = document.body.dataset;
  if (!("serviceWorker" in navigator) || !viewer) return;
  const words = /** @type {HTMLElement} */ (document.getElementById("toast")).dataset;
  const slowAnswer = 10 * 1000, retry = 20 * 1000;

  /** @type {Entry[]} */
  let entries = [];
  /** @type {Entry | undefined} the refused one that this page's form was filled from */
  let reviewed;

  /** @type {(elt: Element) => elt is HTMLFormElement} */
  const queues = (elt) => elt.matches("form[data-queue]");
  const announce = (/** @type {string} */ name, /** @type {Node} */ at = document) => at.dispatchEvent(new CustomEvent(name, { bubbles: true, detail: entries }));
  const hasCopy = async () => navigator.serviceWorker.controller && caches.match("/offline");

  /** @type {(form: HTMLFormElement, sent: FormData) => Promise<void>} */
  async function keep(form, sent) {
    const fields = /** @type {[string, string][]} */ ([...sent].filter(([, value]) => typeof value === "string"));
    const picked = /** @type {File[]} */ (sent.getAll("photos")).filter(({ size }) => size);
    try {
      // A picked file is only lent, so its bytes are copied.
      const photos = await Promise.all(picked.map(async (file) => new File([await file.arrayBuffer()], file.name)));
      await queue.add({ account: viewer, path: form.getAttribute("action") ?? "", hobby: form.dataset.queue ?? "", fields, photos });
    } catch {
      return toast(words.offline ?? ""); // The device has no room, and the form stays as it is.
    }
    if (reviewed && reviewed.fields.every(([name, value]) => name !== "version" || value !== sent.get(name))) await queue.remove(reviewed);
    navigator.serviceWorker.ready.then(({ sync }) => sync?.register("queue")).catch(() => {});
    announce("queued", form);
    toast(words.kept ?? "");
    if (form.id === "record-form") return void ((await hasCopy()) && location.assign("/"));
    form.reset();
    for (const key of form.elements) if (key instanceof HTMLInputElement && key.name === "once") key.value = crypto.randomUUID();
    form.closest("details")?.removeAttribute("open");
    await show();
    /** @type {HTMLElement | null | undefined} */ (form.closest("[data-hobby]")?.querySelector("[data-waiting], summary"))?.focus();
    announce("unsent");
  }

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (queues(detail.elt) && !detail.elt.querySelector(".files li")) detail.timeout = slowAnswer; // Photos take their time.
  });
  for (const name of /** @type {const} */ (["htmx:beforeRequest", "htmx:sendError", "htmx:timeout", "htmx:beforeOnLoad"])) {
    document.addEventListener(name, (event) => {
      const { elt, requestConfig, xhr } = event.detail, failed = name !== "htmx:beforeRequest";
      if (name === "htmx:beforeOnLoad" && (isOurs(xhr) || xhr.status === 413)) return; // Any other answer is from something in the way.
      if (failed && elt.matches("#main, #today")) { // The page is out of date, and its buttons may be for yesterday.
        event.stopPropagation();
        if (elt.id === "main" && location.pathname === "/") hasCopy().then((has) => has && location.reload());
      } else if (queues(elt) && (failed || kind === "offline" || !navigator.onLine)) {
        event.preventDefault();
        event.stopPropagation();
        if (!elt.hasAttribute("aria-busy")) keep(elt, requestConfig.formData).finally(() => elt.removeAttribute("aria-busy"));
        elt.setAttribute("aria-busy", "true");
      }
    }, true);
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
    part("photos").append(...photos.map((photo) => Object.assign(new Image(), { src: URL.createObjectURL(photo), alt: photo.name })));
    part("refusal").append(refusal ? refusal.text || (words.tooLarge ?? "") : "");
    item.dataset.queued = entry.path;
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

  navigator.serviceWorker.onmessage = async (/** @type {MessageEvent<Partial<Synced> & { outdated?: true }>} */ { data }) => {
    if (data.sent || data.refused) toast((data.refused ? words.unsent : words.sent) ?? "");
    if (data.sent || data.outdated) announce("changed");
    await show();
  };
  document.addEventListener("htmx:load", ({ target }) => target instanceof Element && target.querySelector("#waiting, [data-unsent], [data-queue]") && show());
  addEventListener("pageshow", ({ persisted }) => persisted && show());
  setInterval(() => !document.hidden && (kind === "offline" || entries.some(({ refusal }) => !refusal)) && announce("unsent"), retry);

  document.addEventListener("submit", (event) => {
    const warning = event.submitter?.dataset.unsent;
    const unsent = entries.length > 0 || Object.keys(localStorage).some((key) => key.startsWith(`draft ${viewer} `));
    if (warning && unsent && !confirm(warning)) event.preventDefault();
  });

  // A refused entry is sent again from its day's form, where the site can show what is wrong beside each field.
  addEventListener("load", async () => {
    const form = document.getElementById("record-form");
    if (!(form instanceof HTMLFormElement) || !location.hash) return;
    reviewed = (await queue.of(viewer)).find(({ once }) => `#${once}` === location.hash);
    if (!reviewed) return;
    const sent = new URLSearchParams(reviewed.fields), files = new DataTransfer();
    for (const photo of reviewed.photos) files.items.add(photo);
    for (const field of /** @type {Iterable<HTMLInputElement>} */ (form.elements)) {
      if (field.type === "file") field.files = files.files;
      else if (["checkbox", "radio"].includes(field.type)) field.checked = sent.has(field.name) ? sent.has(field.name, field.value) : field.checked;
      else field.value = sent.get(field.name) ?? field.value;
    }
    form.requestSubmit();
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => {
    if (reviewed && queues(elt) && isOurs(xhr) && xhr.status < 400) navigator.serviceWorker.controller?.postMessage({ saved: { id: reviewed.id, once: reviewed.once } });
  });
})();
