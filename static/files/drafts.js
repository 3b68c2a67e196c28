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

  /** @param {HTMLFormElement} form */
  const draftOf = (form) => new URLSearchParams(localStorage.getItem(keyOf(form)) ?? "");

  /**
   * Reports whether a form shows the text of its draft. It may not, as another tab can have the same form.
   * @param {HTMLFormElement} form
   */
  const showsDraft = (form) => longFields(form).every((field) => draftOf(form).get(field.name)?.trim() === field.value.trim());

  /** @param {HTMLFormElement} form */
  const fieldsOf = (form) => [...form.elements].filter((field) => field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement || field instanceof HTMLSelectElement);

  /**
   * Keeps all of the form. Its version is among that, so what is saved elsewhere meanwhile is not written over.
   * A conflict keeps the version that met it, and so is shown again after a reload.
   * @param {HTMLFormElement} form
   */
  function keep(form) {
    const draft = new URLSearchParams(), earlier = draftOf(form).get("version");
    for (const [name, value] of new FormData(form)) if (typeof value === "string" && !["_method", "next"].includes(name)) draft.append(name, value);
    if (earlier && form.querySelector("[data-theirs]")) draft.set("version", earlier);
    localStorage.setItem(keyOf(form), String(draft));
  }

  /**
   * @param {HTMLFormElement} form
   * @param {boolean} quietly for a form that was only drawn again, beside another that was sent
   */
  function restore(form, quietly) {
    const draft = draftOf(form);
    if (draft.size === 0) return;
    if (showsDraft(form)) return localStorage.removeItem(keyOf(form));
    for (const field of fieldsOf(form)) {
      if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) field.checked = draft.getAll(field.name).includes(field.value);
      else if (draft.has(field.name)) field.value = draft.get(field.name) ?? "";
    }
    form.closest("details")?.setAttribute("open", "");
    if (!quietly) toast(document.getElementById("toast")?.dataset.draft ?? "");
  }

  let lastSent = "";

  /**
   * Keeps a form that has come back refused. A reply whose comment has gone comes back in the main form, and joins the text there.
   * @param {HTMLFormElement} form
   */
  function keepRefused(form) {
    if (lastSent && lastSent !== keyOf(form)) {
      for (const field of longFields(form)) field.value = [draftOf(form).get(field.name), field.value].filter(Boolean).join("\n\n");
      localStorage.removeItem(lastSent);
    }
    keep(form);
  }

  document.addEventListener("input", ({ target }) => {
    const form = formOf(target);
    if (!form) return;
    if (wasRefused(form) || longFields(form).some((field) => field.value !== field.defaultValue)) keep(form);
    else if (target instanceof HTMLTextAreaElement) localStorage.removeItem(keyOf(form));
  });
  // What is changed while a form is on its way would be neither saved nor kept.
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const form = formOf(detail.elt);
    if (!form) return;
    lastSent = keyOf(form);
    const fields = fieldsOf(form).filter((field) => !field.disabled);
    for (const field of fields) field.disabled = true;
    detail.xhr.addEventListener("loadend", () => fields.forEach((field) => (field.disabled = false)));
  });
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
    const form = formOf(detail.elt);
    if (!form || !isOurs(detail.xhr) || detail.xhr.status >= 400) return;
    if (showsDraft(form)) localStorage.removeItem(keyOf(form));
    form.dataset.draft = "saved"; // Back may return to it, and pages.js then draws it afresh.
  });
  document.addEventListener("htmx:load", ({ target }) => {
    if (!(target instanceof Element)) return;
    for (const form of [target, ...target.querySelectorAll("form[data-draft]")]) {
      if (!(form instanceof HTMLFormElement && form.matches("[data-draft]"))) continue;
      if (wasRefused(form)) keepRefused(form);
      else restore(form, target !== document.body);
    }
  });
})();
