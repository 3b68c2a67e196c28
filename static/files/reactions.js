// Shows a reaction as soon as it is tapped. The site's answer then replaces the button, and any other outcome takes it back.
// One request leaves at a time, so that the site ends with the last tap.
"use strict";

(() => {
  /**
   * The forms that are on their way. Each field is a kind, or "" for no reaction.
   * @type {WeakMap<EventTarget, { saved: string, sent: string, wished: string }>}
   */
  const flights = new WeakMap();

  /** @param {Element} form */
  const buttonOf = (form) => /** @type {HTMLButtonElement} */ (form.querySelector("button"));
  /** @param {Element} form */
  const iconOf = (form) => /** @type {SVGUseElement} */ (form.querySelector("use")).href;
  /** @param {Element} form */
  const shown = (form) => (buttonOf(form).ariaPressed === "true" ? iconOf(form).baseVal.replace("#i-", "") : "");

  /** @type {(form: Element, kind: string) => void} */
  function show(form, kind) {
    const count = form.querySelector("[data-count]"), choice = form.querySelector(`[value=${kind || "heart"}]`);
    count?.replaceChildren(String(Number(count.textContent) + Number(!!kind) - Number(!!shown(form))));
    if (choice) form.querySelector(".sr-only")?.replaceChildren(choice.ariaLabel ?? "");
    buttonOf(form).ariaPressed = String(!!kind);
    iconOf(form).baseVal = `#i-${kind || "heart"}`;
  }

  document.addEventListener("submit", (event) => {
    const { target: form, submitter } = event;
    if (!(form instanceof Element && form.matches("[data-reaction]") && submitter instanceof HTMLButtonElement)) return;
    const saved = shown(form), flight = flights.get(form);
    const wished = submitter.name === "kind" ? submitter.value : saved ? "" : "heart";
    show(form, wished);
    if (submitter.name === "kind") buttonOf(form).focus({ preventScroll: true });
    form.querySelector("details")?.removeAttribute("open");
    if (!flight) return void flights.set(form, { saved, sent: wished, wished });
    flight.wished = wished;
    event.preventDefault();
    event.stopPropagation();
  }, true);

  document.addEventListener("htmx:configRequest", ({ detail: { elt: form, formData } }) => {
    const flight = flights.get(form);
    if (!flight) return;
    flight.sent = flight.wished;
    formData.set("_method", flight.sent ? "PUT" : "DELETE");
    formData.set("kind", flight.sent);
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const flight = flights.get(detail.requestConfig.elt);
    if (flight && flight.sent !== flight.wished) detail.shouldSwap = false;
  });

  document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr } }) => {
    const flight = flights.get(form);
    if (flight) xhr.addEventListener("loadend", () => {
      const taken = xhr.status === 200 && isOurs(xhr);
      if (taken) flight.saved = flight.sent;
      if (taken && flight.sent !== flight.wished) return htmx.trigger(form, "submit");
      flights.delete(form);
      show(form, flight.saved);
      if (form.querySelector("details[open]")) document.getElementById(buttonOf(form).id)?.nextElementSibling?.setAttribute("open", "");
    });
  });
})();
