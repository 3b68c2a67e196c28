// Sends a refused entry of the queue again from its day's form, where the site can show what is wrong beside each field.
// The entry stays until the form is saved.
"use strict";
/* global queue */

addEventListener("load", async () => {
  const form = document.getElementById("record-form");
  if (!(form instanceof HTMLFormElement) || !location.hash || !("serviceWorker" in navigator)) return;
  const entry = (await queue.of(document.body.dataset.viewer ?? "")).find(({ once }) => `#${once}` === location.hash);
  if (!entry) return;

  const sent = new URLSearchParams(entry.fields), files = new DataTransfer();
  const note = /** @type {HTMLTextAreaElement} */ (form.querySelector("textarea")), queued = sent.get("note") ?? "";
  if (note.value !== note.defaultValue) { // It has a draft: either this note, edited here before, or other text that must stay too.
    const holdsIt = localStorage.getItem("reopened") === entry.once || note.value.includes(queued);
    sent.set("note", holdsIt ? note.value : `${queued}\n\n${note.value}`);
  }
  localStorage.setItem("reopened", entry.once);
  for (const photo of entry.photos) files.items.add(photo);
  for (const field of /** @type {Iterable<HTMLInputElement>} */ (form.elements)) {
    if (field.type === "file") field.files = files.files;
    else if (["checkbox", "radio"].includes(field.type)) field.checked = sent.has(field.name) ? sent.has(field.name, field.value) : field.checked;
    else field.value = sent.get(field.name) ?? field.value;
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0; // The narrowest audience stands in for one that has gone.
  }

  const done = () => navigator.serviceWorker.controller?.postMessage({ saved: { id: entry.id, once: entry.once } });
  document.addEventListener("htmx:beforeOnLoad", ({ detail: { elt, xhr } }) => elt.id === form.id && isOurs(xhr) && xhr.status < 400 && done());
  document.addEventListener("queued", done); // It is then in the queue under a new once.
  form.requestSubmit();
});
