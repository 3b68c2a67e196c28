// Turns a poster into a PNG, with this device's own fonts, to save or to pass to its share sheet.
// The PNG is made at once, as a share sheet opens only straight after a tap.
"use strict";

(async () => {
  const poster = /** @type {HTMLImageElement} */ (document.getElementById("poster"));
  const save = /** @type {HTMLAnchorElement} */ (document.getElementById("save-poster"));
  const send = /** @type {HTMLButtonElement} */ (document.getElementById("send-poster"));

  await poster.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: poster.naturalWidth, height: poster.naturalHeight });
  canvas.getContext("2d")?.drawImage(poster, 0, 0, canvas.width, canvas.height);
  /** @type {Blob | null} */
  const png = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!png) return; // The link still saves the SVG.

  const files = [new File([png], save.download.replace(/svg$/, "png"), { type: png.type })];
  save.download = files[0].name;
  save.href = poster.src = URL.createObjectURL(png); // A long press then saves the PNG too.
  if (!navigator.canShare?.({ files })) return;
  send.hidden = false;
  save.classList.remove("primary");
  send.addEventListener("click", () => navigator.share({ files }).catch(() => {})); // Closing the sheet is no failure.
})();
