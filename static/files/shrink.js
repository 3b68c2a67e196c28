// Makes a large photo as small as the site would, before it is sent. What the browser cannot read, or might spoil, goes as it is.
"use strict";

(() => {
  const longestSide = 1600; // picture.MaxSide
  const quality = 0.92; // high, as the site encodes it again
  const photos = /^image\/(jpeg|heic|heif)$/; // The other formats may be transparent, or move.

  /** @type {WeakMap<File, File>} */
  const results = new WeakMap();
  let working = Promise.resolve(); // One at a time, as each takes tens of megabytes.

  /** Reports whether a canvas gives back what was drawn. A browser that resists fingerprinting gives noise or a blank. */
  function isFaithful() {
    const context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(2, 1).getContext("2d"));
    context.fillStyle = "rgb(40 120 200)";
    context.fillRect(0, 0, 2, 1);
    return context.getImageData(0, 0, 2, 1).data.every((value, i) => Math.abs(value - [40, 120, 200, 255][i % 4]) < 4);
  }

  /**
   * The browser turns the picture upright and converts its colours, and the result has no metadata.
   * @param {File} file
   */
  async function shrunk(file) {
    if (!photos.test(file.type) || !isFaithful()) return file;
    const whole = await createImageBitmap(file), scale = longestSide / Math.max(whole.width, whole.height);
    try {
      if (scale >= 1) return file;
      const [resizeWidth, resizeHeight] = [whole.width, whole.height].map((side) => Math.max(1, Math.round(side * scale)));
      const canvas = new OffscreenCanvas(resizeWidth, resizeHeight);
      canvas.getContext("2d")?.drawImage(await createImageBitmap(whole, { resizeWidth, resizeHeight, resizeQuality: "high" }), 0, 0);
      const small = await canvas.convertToBlob({ type: "image/jpeg", quality });
      return small.size < file.size || file.type !== small.type ? new File([small], file.name, { type: small.type }) : file;
    } finally {
      whole.close();
    }
  }

  /** @type {(form: Element) => File[]} */
  const unshrunk = (form) => [...form.querySelectorAll("input")].flatMap(({ files }) => [...(files ?? [])]).filter((file) => !results.has(file));

  /** @param {Element} form */
  function shrinkAll(form) {
    working = working.then(async () => {
      for (const file of unshrunk(form)) results.set(file, await shrunk(file).catch(() => file));
    });
    return working;
  }

  document.addEventListener("change", ({ target }) => target instanceof HTMLInputElement && target.files && target.form && shrinkAll(target.form));
  document.addEventListener("htmx:confirm", (event) => {
    const { elt, issueRequest } = event.detail;
    if (!elt.matches("form") || unshrunk(elt).length === 0) return;
    event.preventDefault();
    shrinkAll(elt).then(() => issueRequest(true));
  });
  document.addEventListener("htmx:configRequest", ({ detail: { formData } }) => {
    for (const name of ["photos", "avatar"]) {
      const files = formData.getAll(name);
      formData.delete(name);
      for (const file of files) formData.append(name, (file instanceof File && results.get(file)) || file);
    }
  });
})();
