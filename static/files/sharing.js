// Someone who has one club, and picks "Clubs only", means that one.
"use strict";

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement && target.name === "audience" && target.value === "private")) return;
  const [only, ...others] = target.form?.querySelectorAll("[data-clubs] input") ?? [];
  if (only instanceof HTMLInputElement && others.length === 0 && !only.checked) only.click();
});
