// Keeps a record's audience and its clubs in step: "Clubs only" with one club means that one, and with none it is "Only me".
"use strict";

document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement || target instanceof HTMLInputElement)) return;
  const audience = target.form?.querySelector("select[name=audience]");
  if (!(audience instanceof HTMLSelectElement) || audience.value !== "private") return;
  const boxes = [...(target.form?.querySelectorAll("[data-clubs] input") ?? [])].filter((box) => box instanceof HTMLInputElement);
  if (boxes.some((box) => box.checked)) return;
  if (target === audience && boxes.length === 1) boxes[0].click();
  else if (target.name === "clubs") audience.value = "me";
});
