// Shows a reaction as soon as it is tapped. The site's answer then replaces the button, and any other outcome takes it back.
"use strict";

document.addEventListener("htmx:beforeSend", ({ detail: { elt: form, xhr, requestConfig: { formData } } }) => {
  const button = form.matches("[data-reaction]") && form.querySelector("button");
  if (!button) return;
  const icon = /** @type {SVGUseElement} */ (button.querySelector("use")), count = button.querySelector("[data-count]");
  const was = { given: button.ariaPressed === "true", icon: icon.href.baseVal, count: Number(count?.textContent) };

  /** @type {(given: boolean, href: string) => void} */
  const show = (given, href) => {
    button.ariaPressed = String(given);
    icon.href.baseVal = href;
    count?.replaceChildren(String(was.count - Number(was.given) + Number(given)));
  };
  show(formData.get("_method") !== "DELETE", `#i-${formData.get("kind") ?? "heart"}`);
  xhr.addEventListener("loadend", () => show(was.given, was.icon));

  const menu = form.querySelector("details[open]");
  if (menu?.contains(document.activeElement)) button.focus({ preventScroll: true });
  menu?.removeAttribute("open");
});
