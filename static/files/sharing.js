// For someone who has one club, "Clubs only" means that one, and without it "Only me".
"use strict";

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement)) return;
  const audience = target.form?.querySelector("select[name=audience]");
  const [only, ...others] = target.form?.querySelectorAll("[data-clubs] [type=checkbox]") ?? [];
  if (!(audience instanceof HTMLSelectElement && only instanceof HTMLInputElement)) return;
  if (audience.value !== "private" || only.checked || others.length > 0) return;
  if (target === audience) only.click();
  else if (target === only) audience.value = "me";
});
