// Keeps the unread count, an open inbox and the summaries that are being written current. The stream only says
// "look again", so nothing is lost while it is closed: the page also looks each time that it opens.
//
// A browser has few connections to share, so only the tab that was shown last holds a stream.
// It passes what it hears on to the other visible tabs.
"use strict";

(() => {
  const badge = () => document.getElementById("unread");
  if (!badge()) return; // This page has other links to steer by.
  const shortestWait = 2000, longestWait = 60000, beat = 5000;
  let stream, tabs, reopening, wait = shortestWait;
  let turn = 0; // Of two tabs that hold a stream, the one with the higher turn keeps it.
  let known = Number(badge().dataset.unread);

  /**
   * Returns a function that calls another soon, so that a burst of nudges makes one request.
   * @param {() => void} act
   */
  function debounced(act) {
    let timer;
    return () => {
      timer ??= setTimeout(() => {
        timer = undefined;
        act();
      }, 250);
    };
  }

  const look = {
    inbox: debounced(() => htmx.trigger(badge(), "nudged")),
    summary: debounced(() => document.querySelectorAll("[data-live]:has([data-pending])").forEach((place) => htmx.trigger(place, "nudged"))),
  };
  const topics = Object.keys(look);

  /** @param {string} topic */
  function hear(topic) {
    look[topic]();
    tabs.postMessage({ topic });
  }

  function close() {
    clearTimeout(reopening);
    stream?.close();
    stream = undefined;
  }

  function open() {
    close();
    turn = Math.max(turn + 1, Date.now()) + Math.random();
    tabs.postMessage({ holder: turn });
    stream = new EventSource("/events");
    for (const topic of topics) stream.addEventListener(topic, () => hear(topic));
    stream.addEventListener("open", () => {
      wait = shortestWait;
      topics.forEach(hear);
    });
    // The browser retries a broken connection by itself, but not a refused one.
    stream.addEventListener("error", ({ target }) => {
      if (target.readyState !== EventSource.CLOSED) return;
      reopening = setTimeout(open, wait);
      wait = Math.min(wait * 2, longestWait);
    });
  }

  /** @param {MessageEvent<{topic?: string, holder?: number, left?: boolean}>} message */
  function fromAnotherTab({ data: { topic, holder, left } }) {
    if (topic) look[topic]?.();
    if (left && !stream) open();
    if (holder === undefined || (stream && holder < turn)) return;
    close();
    reopening = setTimeout(open, 3 * beat); // if that tab falls silent
  }

  function leave() {
    if (stream) tabs.postMessage({ left: true });
    close();
    tabs?.close(); // A message would drop the page from the back/forward cache.
    tabs = undefined;
  }

  function arrive() {
    if (document.hidden) return leave();
    tabs ??= Object.assign(new BroadcastChannel("live"), { onmessage: fromAnotherTab });
    open();
  }

  setInterval(() => stream && tabs.postMessage({ holder: turn }), beat);
  // A summary still shows if its nudge is lost, or a proxy holds the stream back.
  setInterval(() => document.hidden || look.summary(), 30000);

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
      if (!failure.target.matches("#unread, #timers, [data-live]") || (failure.detail.xhr.status === 200 && isOurs(failure.detail.xhr))) return;
      failure.preventDefault();
      failure.stopPropagation();
    }, true);
  }

  document.addEventListener("visibilitychange", arrive);
  addEventListener("pageshow", arrive);
  addEventListener("pagehide", leave);
})();
