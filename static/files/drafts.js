// Keeps what is being written in a form with a long field on this device, until the site has taken it.
// A draft belongs to one account, and pages.js removes it when that account signs out.
"use strict";

(() => {
  /** @param {HTMLFormElement} form */
  const keyOf = (form) => `draft ${document.body.dataset.viewer} ${form.getAttribute("action")} ${form.id}`;

  /**
   * Returns the form that keeps drafts around a node, if there is one.
   * @param {EventTarget | null} node
   * @returns {HTMLFormElement | null}
   */
  const formOf = (node) => (node instanceof Element ? node.closest("form[data-draft]") : null);

  /** @param {HTMLFormElement} form */
  const longFields = (form) => [...form.querySelectorAll("textarea")];

  /**
   * A refused form comes back with the unsaved text as its own.
   * @param {HTMLFormElement} form
   */
  const wasRefused = (form) => form.dataset.draft === "refused";

  /**
   * Keeps all of the form. Its version is among that, so what is saved elsewhere meanwhile is not written over.
   * @param {HTMLFormElement} form
   */
  function keep(form) {
    if (!wasRefused(form) && longFields(form).every((field) => field.value === field.defaultValue)) return localStorage.removeItem(keyOf(form));
    const values = [...new FormData(form)].filter(([name, value]) => typeof value === "string" && !["_method", "next"].includes(name));
    localStorage.setItem(keyOf(form), JSON.stringify(Object.fromEntries(values)));
  }

  /**
   * @param {HTMLFormElement} form
   * @param {boolean} quietly for a form that was only drawn again, beside another that was sent
   */
  function restore(form, quietly) {
    if (wasRefused(form)) return keep(form);
    /** @type {Record<string, string> | null} */
    const draft = JSON.parse(localStorage.getItem(keyOf(form)) ?? "null");
    if (!draft) return;
    if (longFields(form).every((field) => draft[field.name]?.trim() === field.defaultValue)) return localStorage.removeItem(keyOf(form));
    for (const [name, value] of Object.entries(draft)) {
      const field = form.elements.namedItem(name);
      if (field && "value" in field && !(field instanceof HTMLInputElement && field.type === "checkbox")) field.value = value;
    }
    form.closest("details")?.setAttribute("open", "");
    if (!quietly) toast(document.getElementById("toast")?.dataset.draft ?? "");
  }

  document.addEventListener("input", ({ target }) => {
    const form = formOf(target);
    if (form) keep(form);
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    const form = formOf(detail.elt);
    if (!form || !isOurs(detail.xhr) || detail.xhr.status >= 400) return;
    localStorage.removeItem(keyOf(form));
    form.dataset.draft = "saved"; // Back may return to it, and pages.js then draws it afresh.
  });
  document.addEventListener("htmx:load", ({ target }) => {
    if (!(target instanceof Element)) return;
    const forms = [target, ...target.querySelectorAll("form[data-draft]")];
    for (const form of forms) if (form instanceof HTMLFormElement && form.matches("[data-draft]")) restore(form, target !== document.body);
  });
})();
