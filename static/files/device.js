// Tells the service worker who is signed in and when something has changed, and puts what is left today on the app's icon.
"use strict";

(() => {
  const { viewer, signIn, signedOut, page: kind } = document.body.dataset;
  if (matchMedia("(display-mode: standalone)").matches) document.querySelector("[data-tick-if-installed] input")?.setAttribute("checked", "");
  if (!("serviceWorker" in navigator) || viewer !== localStorage.getItem("viewer")) return;

  const workers = navigator.serviceWorker;
  if (viewer && kind !== "offline") workers.register("/sw.js").catch(() => {}); // The next page tries again.
  const tell = (/** @type {Poke} */ poke) => workers.ready.then(({ active }) => active?.postMessage(poke));
  const badge = () => document.getElementById("today")?.dataset.today ?? "0/0";

  /** @returns {Poke} Without a stamp, the offline page has the site asked each time. */
  const known = () => (kind === "offline" ? {} : { viewer, writer: localStorage.getItem("writer") ?? "", stamp: [viewer, localStorage.getItem("changed"), badge()].join(" ") });

  let soon = 0;
  function poke(delay = 0) {
    clearTimeout(soon);
    soon = setTimeout(() => navigator.onLine && viewer === localStorage.getItem("viewer") && tell(known()), delay);
  }

  // push.js notes who turned pushes on here, and under which sign-in. They end with it, and resume if that person signs in again.
  const [subscriber, subscribedOn] = localStorage.getItem("push")?.split(" ") ?? [];
  if (signedOut !== undefined) {
    localStorage.removeItem("push");
    caches.delete("offline").then(() => tell({ viewer, leaver: localStorage.getItem("writer") ?? "", pushes: "end" }));
  } else if (subscriber && subscriber !== viewer) {
    if (viewer) localStorage.removeItem("push");
    tell({ ...known(), pushes: "end" });
  } else if (subscriber && kind !== "offline" && ![signIn, "off"].includes(subscribedOn)) {
    localStorage.setItem("push", `${viewer} ${signIn}`);
    tell({ ...known(), pushes: "resume" });
  } else {
    poke();
  }

  if (!viewer) workers.onmessage = ({ data }) => data.stranded && toast(document.getElementById("toast")?.dataset.stranded ?? "");
  addEventListener("online", () => poke());
  document.addEventListener("visibilitychange", () => poke());
  document.addEventListener("unsent", () => poke());
  document.addEventListener("htmx:afterRequest", ({ detail }) => detail.requestConfig.verb !== "get" && poke(1000));
  document.addEventListener("htmx:load", () => {
    const [done, total] = badge().split("/").map(Number);
    navigator.setAppBadge?.(total - done).catch(() => {});
  });
})();
