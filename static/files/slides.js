// Lets the arrow keys and a swipe turn to a hobby's next or previous photo.
"use strict";

(() => {
  const shortestSwipe = 60; // pixels

  /** @param {"prev" | "next"} rel */
  function turn(rel) {
    const link = document.querySelector(`main a[rel=${rel}]`);
    if (link instanceof HTMLElement) link.click();
  }

  document.addEventListener("keydown", ({ key, altKey, ctrlKey, metaKey, shiftKey }) => {
    if (altKey || ctrlKey || metaKey || shiftKey) return;
    if (key === "ArrowLeft") turn("prev");
    if (key === "ArrowRight") turn("next");
  });

  /** @type {Touch | undefined} */
  let from;
  document.addEventListener("touchstart", ({ touches, target }) => {
    const zoomed = (visualViewport?.scale ?? 1) > 1;
    from = touches.length === 1 && !zoomed && target instanceof Element && target.closest(".photos") ? touches[0] : undefined;
  }, { passive: true });
  document.addEventListener("touchend", ({ changedTouches: [to] }) => {
    if (!from) return;
    const across = to.clientX - from.clientX;
    if (Math.abs(across) > Math.max(shortestSwipe, 2 * Math.abs(to.clientY - from.clientY))) turn(across < 0 ? "next" : "prev");
  });
})();
