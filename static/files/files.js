// File fields: what is picked adds up where several files are allowed, and each is listed or shown with a way to take it out.
"use strict";

(() => {
  /** @type {WeakMap<HTMLInputElement, File[]>} */
  const picked = new WeakMap();

  /** @type {(a: File, b: File) => boolean} */
  const isSame = (a, b) => a.name === b.name && a.size === b.size && a.lastModified === b.lastModified;

  /**
   * Gives a field its files, and lists them.
   * @param {HTMLInputElement} input
   * @param {File[]} files
   */
  function choose(input, files) {
    const limit = /** @type {HTMLElement | null} */ (input.closest("[data-most]"))?.dataset;
    if (limit && files.splice(Number(limit.most)).length > 0) toast(limit.tooMany ?? "");
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    input.files = transfer.files;
    picked.set(input, files);

    const list = input.closest(".files")?.querySelector("ul");
    const row = input.closest(".files")?.querySelector("template")?.content.firstElementChild;
    if (!list || !row) return;
    for (const shown of list.querySelectorAll("img")) URL.revokeObjectURL(shown.src);
    list.replaceChildren(...files.map((file) => {
      const item = /** @type {Element} */ (row.cloneNode(true));
      for (const name of item.querySelectorAll("[data-name]")) name.textContent = file.name;
      for (const preview of item.querySelectorAll("img")) {
        preview.src = URL.createObjectURL(file);
        preview.addEventListener("error", () => (preview.hidden = true)); // Its name then shows, and the site says what is wrong with it.
      }
      item.querySelector("button")?.addEventListener("click", () => {
        choose(input, files.filter((other) => other !== file));
        input.focus();
      });
      return item;
    }));
  }

  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || !target.files) return;
    const before = picked.get(target) ?? [], now = [...target.files];
    // Closing the picker without a choice empties the field in some browsers.
    if (target.multiple || now.length === 0) choose(target, [...before, ...now.filter((file) => !before.some((had) => isSame(had, file)))]);
    else choose(target, now);
  });

  /**
   * Lists the files that htmx kept or Back brought back, less the one that the site has just refused.
   * @param {ParentNode} within
   */
  function relist(within) {
    for (const field of within.querySelectorAll(".files")) {
      const input = field.querySelector("input"), refused = Number(field.getAttribute("data-refused"));
      field.removeAttribute("data-refused");
      if (input) choose(input, [...(input.files ?? [])].filter((_, i) => i + 1 !== refused));
    }
  }
  document.addEventListener("htmx:load", ({ target }) => target instanceof Element && relist(target));

  // Photos become first for the keyboard too, in every browser. They are still sent last.
  function placePhotos() {
    const place = document.querySelector("[data-photos-place]"), photos = document.querySelector(".photos-first");
    if (place && photos) place.replaceWith(photos);
  }
  placePhotos();
  document.addEventListener("htmx:afterSwap", placePhotos);
  document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
    const photos = formData.getAll("photos");
    formData.delete("photos");
    for (const photo of photos) formData.append("photos", photo);
  });

  document.addEventListener("reset", ({ target }) => target instanceof Element && setTimeout(relist, 0, target));
  addEventListener("pageshow", () => relist(document));
})();
