// Keeps the unread count and an open inbox current. The stream only says "look again", so nothing
// is lost while it is closed: the page also looks each time that it opens.
"use strict";

(() => {
  const badge = () => document.getElementById("unread");
  if (!badge()) return; // This page has other links to steer by.
  const shortestWait = 2000, longestWait = 60000;
  let stream, reopening, looking, wait = shortestWait;
  let known = Number(badge().dataset.unread);

  // A burst of nudges makes one request.
  function look() {
    looking ??= setTimeout(() => {
      looking = undefined;
      htmx.trigger(badge(), "nudged");
    }, 250);
  }

  function close() {
    clearTimeout(reopening);
    stream?.close();
    stream = undefined;
  }

  // A browser has few connections to share, so only a visible tab holds one.
  function open() {
    close();
    if (document.hidden) return;
    stream = new EventSource("/events");
    stream.addEventListener("inbox", look);
    stream.addEventListener("open", () => {
      wait = shortestWait;
      look();
    });
    // The browser retries a broken connection by itself, but not a refused one.
    stream.addEventListener("error", ({ target }) => {
      if (target.readyState !== EventSource.CLOSED) return;
      reopening = setTimeout(open, wait);
      wait = Math.min(wait * 2, longestWait);
    });
  }

  document.addEventListener("htmx:load", ({ target }) => {
    if (target.id !== "unread") return;
    const unread = Number(target.dataset.unread), inbox = document.getElementById("inbox");
    if (unread > known) {
      document.getElementById("announcer").textContent = target.querySelector(".sr-only").textContent;
      if (inbox) htmx.trigger(inbox, "news");
    }
    // An open inbox reads what arrives, so what comes next is news again.
    known = inbox ? Math.min(known, unread) : unread;
  });

  // Nobody asked for a look, so one that fails must neither raise a toast nor leave the page.
  for (const event of ["htmx:sendError", "htmx:beforeOnLoad"]) {
    document.addEventListener(event, (failure) => {
      if (failure.target.id !== "unread" || (failure.detail.xhr.status === 200 && isOurs(failure.detail.xhr))) return;
      failure.preventDefault();
      failure.stopPropagation();
    }, true);
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("pageshow", open);
  addEventListener("pagehide", close);
})();
