// Keeps a page that stays open, or that Back returns to, from showing what is no longer true or no longer this person's.
// Tabs tell each other through localStorage: who is signed in, and when something was last sent.
"use strict";

(() => {
  // A page that the site drew without knowing who asked, such as a 503, has no viewer.
  const { viewer, page: kind } = document.body.dataset;
  let changeSeen = localStorage.getItem("changed");

  const navigation = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
  const mayBeACopy = navigation?.type === "back_forward" || kind === "offline";

  /** Takes the page off the screen at once, and asks for it again. */
  function leave() {
    document.body.replaceChildren();
    if (kind === "answer") location.replace("/");
    else if (kind === "offline") caches.delete("offline").then(() => location.reload());
    else location.reload();
  }

  const isAnothers = () => viewer !== undefined && viewer !== (localStorage.getItem("viewer") ?? viewer);

  if (viewer !== undefined && !mayBeACopy) { // A sign-out may have worked without its answer arriving.
    if (!viewer && localStorage.getItem("leaving")) document.body.dataset.signedOut = "";
    localStorage.removeItem("leaving");
  }
  if (document.body.dataset.signedOut !== undefined) {
    const drafts = `draft ${localStorage.getItem("writer")} `;
    for (const key of Object.keys(localStorage)) if (key.startsWith(drafts)) localStorage.removeItem(key);
  }
  if (viewer !== undefined && !mayBeACopy) localStorage.setItem("viewer", viewer);
  if (viewer && !isAnothers()) localStorage.setItem("writer", viewer);
  addEventListener("storage", () => viewer && isAnothers() && leave());

  /**
   * Reports whether a field differs from how it was drawn.
   * @param {Element} field
   */
  function isTouched(field) {
    if (field instanceof HTMLSelectElement) return [...field.options].some((option) => option.defaultSelected && !option.selected);
    if (field instanceof HTMLInputElement && ["checkbox", "radio"].includes(field.type)) return field.checked !== field.defaultChecked;
    return (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && field.value !== field.defaultValue;
  }

  /**
   * Draws the page afresh, unless that would lose a place in a list, or something that was typed.
   * @param {boolean} [dayTurned] whether its buttons are for yesterday, and so must wait
   */
  function refresh(dayTurned = false) {
    if (kind === "offline") return; // offline.js keeps it up to date.
    htmx.trigger(document.body, "outdated");
    const typed = [...document.querySelectorAll("main form:not([data-draft=saved]) :is(input, textarea, select)")].some(isTouched);
    // A figure that was left in a tile is worth less than a Record button for the right day.
    const abandoned = dayTurned && document.querySelector("[data-one-tap][data-queue]");
    if (kind !== "current" || (typed && !abandoned) || document.querySelector("[data-draft=refused]")) return;
    const main = /** @type {HTMLElement} */ (document.getElementById("main"));
    main.inert = dayTurned;
    htmx.ajax("get", location.pathname + location.search, { source: "#main", target: "#main", select: "#main", swap: "outerHTML" })
      .catch(() => {}) // htmx has raised an event for it.
      .then(() => (main.inert = false));
  }
  document.addEventListener("htmx:configRequest", ({ detail }) => detail.elt.id === "main" && (detail.timeout = 5000));

  document.addEventListener("changed", () => refresh());

  // Such a form changes more than a swap could show, and is answered with words.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
    if (!elt.matches("[data-refreshes]") || xhr.status !== 200 || !xhr.responseText || !isOurs(xhr)) return;
    toast(xhr.responseText);
    refresh();
    document.getElementById("main")?.focus({ preventScroll: true });
  });

  // A browser cannot ask again for the answer to a form, so Back returns to the form.
  if (kind === "answer" && document.referrer.startsWith(`${location.origin}/`)) history.replaceState(null, "", document.referrer);

  function noteChange() {
    localStorage.setItem("changed", String(Date.now()));
  }
  document.addEventListener("submit", ({ target }) => target instanceof HTMLFormElement && target.method === "post" && noteChange());

  addEventListener("pageshow", ({ persisted }) => {
    if (isAnothers()) return leave();
    if (persisted && changeSeen !== localStorage.getItem("changed")) refresh();
    changeSeen = localStorage.getItem("changed");
  });

  // The day turns. Timers stop while a phone sleeps, so the wall clock decides.
  let dayEndsAt = Infinity;
  document.addEventListener("htmx:load", ({ target }) => {
    const badge = document.getElementById("today");
    if (target instanceof Element && badge && target.contains(badge)) dayEndsAt = Date.now() + Number(badge.dataset.dayLeft);
  });
  setInterval(() => {
    if (Date.now() < dayEndsAt || document.hidden) return;
    dayEndsAt = Date.now() + 30000; // if the refresh fails
    refresh(true);
  }, 1000);
})();
