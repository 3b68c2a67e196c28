// Chips fill in the field that they name, and the one that matches the field is marked.
"use strict";

(() => {
  function mark() {
    for (const group of document.querySelectorAll("[data-chips]")) {
      const field = /** @type {HTMLInputElement} */ (document.getElementById(group.getAttribute("data-chips") ?? ""));
      for (const chip of group.querySelectorAll("input")) {
        // As the default too, so that a mark alone does not count as something typed.
        if (chip.type === "radio") chip.checked = chip.defaultChecked = chip.value === field.value.trim();
      }
    }
  }

  // A click also comes from the arrow keys. A second one takes the chip off again.
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    const field = document.getElementById(target.closest("[data-chips]")?.getAttribute("data-chips") ?? "");
    if (!(field instanceof HTMLInputElement)) return;
    field.value = field.value.trim() === target.value ? "" : target.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  });
  document.addEventListener("input", mark);
  document.addEventListener("htmx:load", mark);
})();
