// What a page does with an answer that is not a success. The site words its own refusals, as a redrawn form
// or as plain text. For an answer from anything else, such as a proxy, and for none, the page carries the wording.
"use strict";

(() => {
  const wording = /** @type {HTMLElement} */ (document.getElementById("toast")).dataset;

  /**
   * Brings the first refusal within an element into view, and gives it the focus.
   * @param {Element} within
   */
  function reveal(within) {
    const refusal = within.querySelector("[aria-invalid=true]") ?? within.querySelector("[data-refusal]");
    if (!(refusal instanceof HTMLElement)) return;
    refusal.closest("details")?.setAttribute("open", "");
    refusal.focus({ preventScroll: true });
    refusal.scrollIntoView({ block: "center" });
  }

  /**
   * Says why a request failed: at the top of a form that was filled in, which stays as it is, and otherwise in a toast.
   * @param {Element} source
   * @param {string} [text]
   */
  function refuse(source, text = "") {
    if (!source.matches("form:has(textarea, [type=file])")) return toast(text);
    const problem = Object.assign(document.createElement("p"), { className: "problem", role: "alert", tabIndex: -1, textContent: text });
    problem.dataset.refusal = "unsent";
    source.querySelector("[data-refusal=unsent]")?.remove();
    source.prepend(problem);
    problem.focus({ preventScroll: true });
    problem.scrollIntoView({ block: "center" });
  }

  /** @param {Element} source */
  const unreached = (source) => source.getAttribute("data-unreached") ?? (source.matches("form:has(textarea)") ? wording.offline : wording.unreached);

  document.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr, elt } = event.detail;
    if (isOurs(xhr)) return;
    event.preventDefault();
    refuse(elt, xhr.status === 413 ? wording.tooLarge : unreached(elt));
  });
  document.addEventListener("htmx:sendError", ({ detail }) => refuse(detail.elt, unreached(detail.elt)));
  document.addEventListener("htmx:timeout", ({ detail }) => refuse(detail.elt, unreached(detail.elt)));

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { xhr, requestConfig } = detail;
    if (xhr.status < 400) return;
    const plain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    detail.shouldSwap = !plain && [409, 413, 422, 429].includes(xhr.status);
    if (!detail.shouldSwap) refuse(requestConfig.elt, plain ? xhr.responseText : wording.failed);
  });

  document.addEventListener("htmx:beforeRequest", ({ detail }) => {
    if (detail.requestConfig.verb === "get") return;
    toast("");
    detail.elt.querySelector("[data-refusal=unsent]")?.remove();
  });
  document.addEventListener("htmx:load", ({ target }) => target instanceof Element && reveal(target));
})();
