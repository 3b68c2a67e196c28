// Keeps what is being written in a form with a long field on this device, until the site has taken it.
// A draft belongs to one account, and pages.js removes it when that account signs out.
"use strict";

(() => {
  /**
   * The values of the fields that a person has touched, by name, with the form's version, once and unit.
   * @typedef {Record<string, string[] | undefined>} Draft
   * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
   */

  const { viewer } = document.body.dataset;
  const returned = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0])?.type !== "navigate";

  /** @param {HTMLFormElement} form */
  const prefixOf = (form) => `draft ${viewer} ${form.getAttribute("action")} `;

  /** @param {HTMLFormElement} form */
  const keyOf = (form) => prefixOf(form) + (form.dataset.draftOf ?? form.id);

  /** @type {(key: string) => Draft} */
  const read = (key) => JSON.parse(localStorage.getItem(key) ?? "{}");

  /** @type {(node: EventTarget | null) => HTMLFormElement | null} */
  const formOf = (node) => (node instanceof Element ? node.closest("form[data-draft]") : null);

  /** @param {HTMLFormElement} form */
  const fieldsOf = (form) => /** @type {Field[]} */ ([...form.elements].filter((field) => field.matches("input:not([type=file]), textarea, select")));

  /** @type {(field: Field) => field is HTMLInputElement & { type: "checkbox" | "radio" }} */
  const isChoice = (field) => ["checkbox", "radio"].includes(field.type);

  /** @type {(form: HTMLFormElement, name: string) => string[]} */
  const valuesOf = (form, name) => fieldsOf(form).filter((field) => field.name === name && (!isChoice(field) || field.checked)).map(({ value }) => value);

  /** @type {(form: HTMLFormElement, draft: Draft) => boolean} */
  const shows = (form, draft) => fieldsOf(form).every(({ name, type }) => type === "hidden" || !draft[name] || String(draft[name]).trim() === String(valuesOf(form, name)).trim());

  /**
   * The names of the touched fields, by the key of their form, which htmx may draw again.
   * @type {Map<string, string[]>}
   */
  const touched = new Map();

  /**
   * Notes that some fields were touched, and stores the draft if a long one has been.
   * A conflict keeps the version that met it, and so is shown again after a reload.
   * @param {HTMLFormElement} form
   * @param {string[]} names
   */
  function keep(form, ...names) {
    const key = keyOf(form), all = [...new Set([...(touched.get(key) ?? []), ...names])];
    touched.set(key, all);
    if (!all.includes(form.querySelector("textarea")?.name ?? "")) return;
    const draft = Object.fromEntries([...all, "version", "once", "amount_unit"].map((name) => [name, valuesOf(form, name)]));
    if (form.querySelector("[data-theirs]")) draft.version = read(key).version ?? draft.version;
    localStorage.setItem(key, JSON.stringify(draft));
  }

  /**
   * Returns a fresh form's version (see platform/edit) as it must be for a draft. A touched field that has been saved
   * since the draft began gets a digest that nothing matches, so that the person sees both values.
   * @param {string} fresh
   * @param {Draft} draft
   */
  function versionFor(fresh, draft) {
    const moved = String(draft.version).split(" ").filter((part) => part.includes(":") && !fresh.includes(part));
    return moved.reduce((version, part) => {
      const [name] = part.split(":");
      if (draft[name]) return `${version} ${name}:moved`;
      return fresh.includes(` ${name}:`) ? version : `${version} ${part}`;
    }, fresh);
  }

  /**
   * @param {HTMLFormElement} form
   * @returns {boolean} whether it had a draft to show
   */
  function restore(form) {
    const draft = read(keyOf(form)), text = form.querySelector("textarea");
    // On Back a browser refills fields by their order, so its text may be another form's, and would pass for saved.
    if (text && returned && !touched.has(keyOf(form))) text.value = text.defaultValue;
    if (shows(form, draft)) {
      if (!touched.has(keyOf(form))) localStorage.removeItem(keyOf(form)); // A swap may have kept the form as it was typed.
      return false;
    }
    for (const field of fieldsOf(form)) {
      const values = draft[field.name];
      if (field.name === "version") field.value = versionFor(field.value, draft);
      else if (values && isChoice(field)) field.checked = values.includes(field.value);
      else if (values?.length) field.value = values[0];
      if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0; // That choice has gone.
    }
    touched.set(keyOf(form), Object.keys(draft));
    form.closest("details")?.setAttribute("open", "");
    return true;
  }

  /** @param {"draft" | "adopted"} message */
  const say = (message) => toast(document.getElementById("toast")?.dataset[message] ?? "");

  /**
   * Moves into the main comment form the replies whose comments have gone.
   * @param {boolean} fresh whether the page has just loaded; an older one cannot judge another tab's replies
   */
  function adoptOrphans(fresh) {
    const form = formOf(document.getElementById("body-form")), field = form?.querySelector("textarea");
    if (!form || !field) return;
    const hasEveryComment = fresh && !document.querySelector("#first-comments, #more-comments");
    const orphans = Object.keys(localStorage).filter((key) =>
      key.startsWith(prefixOf(form)) && !document.getElementById(key.slice(prefixOf(form).length)) && (hasEveryComment || touched.has(key)));
    const replies = orphans.map((key) => read(key)[field.name]?.[0]).filter(Boolean);
    if (replies.length > 0) {
      field.value = [field.value, ...replies].filter(Boolean).join("\n\n");
      keep(form, field.name);
      say("adopted");
    }
    for (const key of orphans) {
      localStorage.removeItem(key);
      touched.delete(key);
    }
  }

  document.addEventListener("input", ({ target }) => {
    const form = formOf(target);
    if (form) keep(form, /** @type {Field} */ (target).name);
  });
  // Another tab with the same form may have written over this one's draft.
  addEventListener("pagehide", () => {
    for (const form of document.forms) if (touched.has(keyOf(form)) && localStorage.getItem("viewer") === viewer) keep(form);
  });
  // What is changed while a form is on its way would be neither saved nor kept.
  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    const form = formOf(detail.elt);
    if (!form) return;
    keep(form);
    const controls = form.querySelectorAll(":is(input, textarea, select, [type=button]):enabled");
    for (const control of controls) control.toggleAttribute("disabled");
    detail.xhr.addEventListener("loadend", () => controls.forEach((control) => control.removeAttribute("disabled")));
  });

  /**
   * Drops the draft of a form that the site, or the device's queue, has taken.
   * @param {HTMLFormElement | null} form
   */
  function saved(form) {
    if (!form) return;
    if (shows(form, read(keyOf(form)))) localStorage.removeItem(keyOf(form));
    touched.delete(keyOf(form));
    form.dataset.draft = "saved"; // Back may return to it, and pages.js then draws it afresh.
  }
  document.addEventListener("htmx:beforeOnLoad", ({ detail }) => isOurs(detail.xhr) && detail.xhr.status < 400 && saved(formOf(detail.elt)));
  document.addEventListener("queued", ({ target }) => saved(formOf(target)));
  document.addEventListener("htmx:load", ({ target }) => {
    if (!(target instanceof Element)) return;
    for (const form of [target, ...target.querySelectorAll("form")]) {
      if (!(form instanceof HTMLFormElement && form.matches("[data-draft]"))) continue;
      if (form.dataset.draft !== "refused" && restore(form) && target === document.body) say("draft");
    }
    if (target === document.body) adoptOrphans(true);
  });
  document.addEventListener("htmx:afterSettle", () => adoptOrphans(false));
})();
