// Brings the field of the rhythm that was picked out from behind the form's button.
"use strict";

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.name !== "repeat") return;
  target.form?.querySelector(`[data-repeat="${target.value}"]`)?.scrollIntoView({ block: "nearest" });
});
