// What htmx does not do by itself. Every page works without this file.
"use strict";

const byId = (id) => document.getElementById(id);
const on = (event, handle) => document.addEventListener(event, handle);

// Failures. The server words its own as plain text; the page carries the wording for the rest.
let toastTimer;
function toast(text) {
  byId("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (byId("toast").textContent = ""), 10000);
}
const isPlainText = (xhr) => xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
on("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status < 400) return;
  detail.shouldSwap = [413, 422].includes(detail.xhr.status) && !isPlainText(detail.xhr);
  if (!detail.shouldSwap) toast(isPlainText(detail.xhr) ? detail.xhr.responseText : byId("toast").dataset.failed);
});
on("htmx:sendError", () => toast(byId("toast").dataset.offline));
on("htmx:beforeRequest", ({ detail }) => {
  if (detail.requestConfig.verb !== "get") byId("toast").textContent = "";
});

// Drafts. What was typed into a form outlasts the trip to the sign-in page.
const draftKey = (form) => "draft " + form.getAttribute("action") + " " + form.id;
on("htmx:beforeOnLoad", ({ detail }) => {
  const form = detail.elt.closest("form[data-draft]");
  if (!form || detail.xhr.status !== 401) return;
  const typed = [...new FormData(form)].filter(([, value]) => typeof value === "string");
  sessionStorage.setItem(draftKey(form), JSON.stringify(typed));
});
function restoreDraft(form) {
  const typed = JSON.parse(sessionStorage.getItem(draftKey(form)));
  if (!typed) return;
  for (const [name, value] of typed) {
    if (form.elements[name] && !["file", "checkbox"].includes(form.elements[name].type)) form.elements[name].value = value;
  }
  sessionStorage.removeItem(draftKey(form));
  form.closest("details")?.setAttribute("open", "");
  toast(byId("toast").dataset.draft);
}

// The Enter that confirms a composition must not submit. Safari sends it just after the
// composition has ended, marked only by key code 229.
let confirming = false;
on("keydown", (event) => (confirming = event.isComposing || event.keyCode === 229));
on("keyup", () => (confirming = false));
on("pointerdown", () => (confirming = false));
document.addEventListener("submit", (event) => {
  if (!confirming) return;
  confirming = false;
  event.preventDefault();
  event.stopPropagation();
}, true);

// The day turns. Timers stop while a phone sleeps, so the wall clock decides.
let dayEndsAt = Infinity;
function checkDay() {
  if (Date.now() < dayEndsAt || document.hidden) return;
  dayEndsAt = Date.now() + 30000; // if the refresh fails
  htmx.trigger(document.body, "day-turned");
}
setInterval(checkDay, 1000);

// Menus close on Escape, and on a press elsewhere.
function closeMenus(event) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (event.key === "Escape" && menu.contains(event.target)) menu.querySelector("summary").focus();
    if (event.key === "Escape" || (event.type === "click" && !menu.contains(event.target))) menu.open = false;
  }
}
on("click", closeMenus);
on("keydown", closeMenus);

// A swap may remove or hide what had the focus. The nearest data-focus then says where it goes.
// Each request has its own heir, as the inbox's may settle in between.
const focusHeirs = new WeakMap();
on("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.contains(document.activeElement)) focusHeirs.set(detail.xhr, detail.elt.closest("[data-focus]")?.dataset.focus);
});
on("htmx:afterSettle", ({ detail }) => {
  const heir = focusHeirs.get(detail.xhr);
  if (heir && document.activeElement === document.body) byId(heir)?.focus({ preventScroll: true });
});

// Uploads show how far they have come.
on("htmx:xhr:progress", ({ target, detail }) => {
  const bar = target.querySelector("[data-upload]");
  if (!bar || !detail.total || ![...target.querySelectorAll("[type=file]")].some((input) => input.files.length)) return;
  bar.hidden = false;
  bar.value = Math.max(bar.value, detail.loaded / detail.total);
});
on("htmx:afterRequest", ({ target }) => {
  for (const bar of target.querySelectorAll("[data-upload]")) Object.assign(bar, { hidden: true, value: 0 });
});

function nameFiles(input) {
  const label = input.closest(".file").querySelector("[data-chosen]");
  label.textContent = [...input.files].map((file) => file.name).join(", ") || label.dataset.chosen;
}
on("change", ({ target }) => target.matches(".file input") && nameFiles(target));
addEventListener("pageshow", () => document.querySelectorAll(".file input").forEach(nameFiles)); // Back restores the files.

// The newer clipboard API is not there on a site that is served over plain HTTP.
on("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  byId(button.dataset.copy).select();
  if (document.execCommand("copy")) toast(button.dataset.copied);
});

const listTimezones = (list) => list.replaceChildren(...Intl.supportedValuesOf("timeZone").map((zone) => new Option(zone)));
function fillTimezone(field) {
  field.querySelector("input").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
  field.hidden = true;
}

on("htmx:load", ({ target }) => {
  const each = (selector, apply) => [target, ...target.querySelectorAll(selector)].filter((e) => e.matches(selector)).forEach(apply);
  each("form[data-draft]", restoreDraft);
  each("[data-browser-timezone]", fillTimezone);
  each(".file input", nameFiles);
  each("#timezones", listTimezones);
  each("[data-day-left]", (badge) => (dayEndsAt = Date.now() + Number(badge.dataset.dayLeft)));
});
