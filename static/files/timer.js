// Keeps the running timers ticking. The site says how long each has run, so a wrong clock on the device does not show.
"use strict";

(() => {
  /**
   * When each timer started, by this device's clock.
   * @type {WeakMap<Element, number>}
   */
  const started = new WeakMap();

  /** @param {number} n */
  const twoDigits = (n) => String(n).padStart(2, "0");

  function tick() {
    for (const timer of document.querySelectorAll("[data-elapsed]")) {
      const start = started.get(timer) ?? Date.now() - Number(timer.getAttribute("data-elapsed"));
      started.set(timer, start);
      const seconds = Math.max(0, Math.floor((Date.now() - start) / 1000));
      const hours = Math.floor(seconds / 3600), rest = `${twoDigits(Math.floor(seconds / 60) % 60)}:${twoDigits(seconds % 60)}`;
      timer.textContent = hours > 0 ? `${hours}:${rest}` : rest;
    }
  }
  setInterval(tick, 1000);
  document.addEventListener("htmx:load", tick);

  // One may have been started or stopped on another device while this page was out of sight.
  function lookAgain() {
    const timers = document.getElementById("timers");
    if (timers && !document.hidden) htmx.trigger(timers, "seen");
  }
  document.addEventListener("visibilitychange", lookAgain);

  // Back may load a stored copy of a list, whose time is as old as it is.
  const navigation = /** @type {PerformanceNavigationTiming | undefined} */ (performance.getEntriesByType("navigation")[0]);
  if (navigation?.type === "back_forward") addEventListener("load", lookAgain);
})();
