// An answer can replace a button between the two taps of a double tap. Within [data-one-tap], the second then does nothing.
"use strict";

(() => {
  const longestGap = 500, furthest = 20; // milliseconds, pixels
  let last = { at: -Infinity, x: 0, y: 0 };

  document.addEventListener("click", (event) => {
    const { target, detail, timeStamp: at, clientX: x, clientY: y } = event;
    if (detail === 0 || !(target instanceof Element)) return; // from a keyboard
    if (at - last.at < longestGap && Math.hypot(x - last.x, y - last.y) < furthest) {
      event.preventDefault();
      event.stopPropagation();
    } else if (target.closest("[data-one-tap] button")) {
      last = { at, x, y };
    }
  }, true);
})();
