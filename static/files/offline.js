// Draws the page that the device has kept for whichever day it is by now, with what waits in the queue.
"use strict";

(async () => {
  /**
   * A hobby, as views/offline writes it.
   * @typedef {{ path: string, days: Record<string, { since: string, left: number } | undefined>, blank: Fields, saved: Record<string, Fields | undefined> }} Plan
   * @typedef {Record<string, string>} Fields
   */

  const page = /** @type {HTMLElement} */ (document.getElementById("offline")), { zone, dayStart } = page.dataset;
  const cards = /** @type {HTMLElement[]} */ ([...page.querySelectorAll("[data-plan]")]);

  /** @type {Entry[] | undefined} */
  let entries;
  /** @type {number | undefined} how far the site's clock was ahead of the device's when the page was kept */
  let skew;
  let drawn = "";

  /** Says which day it is, as day.Calendar.Today does. */
  function today() {
    const wall = new Date(Date.now() + (skew ?? 0)).toLocaleString("sv", { timeZone: zone }); // Swedish is YYYY-MM-DD HH:MM:SS.
    return new Date(Date.parse(`${wall.replace(" ", "T")}Z`) - Number(dayStart) * 3600 * 1000).toISOString().slice(0, 10);
  }

  /**
   * Gives a note's form a day, and what that day has so far.
   * @param {HTMLFormElement} form
   * @param {string} path
   * @param {Fields} fields
   */
  function fill(form, path, fields) {
    form.setAttribute("action", path);
    for (const field of /** @type {Iterable<HTMLInputElement>} */ (form.elements)) {
      if (field.type === "checkbox") field.checked = field.defaultChecked = fields[field.name].split(",").includes(field.value);
      else if (field.name in fields && field.type !== "file" && field.name !== "clubs") field.value = field.defaultValue = fields[field.name]; // drafts.js goes back to the default.
    }
    form.dataset.draft = "";
    htmx.trigger(form, "htmx:load"); // for its draft, and its list of photos
  }

  /** @type {(card: HTMLElement, day: string, waiting: Entry[]) => void} */
  function drawHobby(card, day, waiting) {
    /** @type {Plan} */
    const plan = JSON.parse(card.dataset.plan ?? ""), path = plan.path + day, owed = plan.days[day];
    const queued = new Set(waiting.filter((entry) => entry.path.startsWith(plan.path)).map((entry) => entry.path.split("/")[4]));
    card.dataset.done = String(queued.has(day) || day in plan.saved);
    card.dataset.due = String(!owed || owed.left > [...queued].filter((other) => other >= owed.since && other < day && !(other in plan.saved)).length);

    const [tap, note] = card.querySelectorAll("form");
    tap.setAttribute("action", path);
    if (note.closest("details")?.open && note.dataset.draft !== undefined) return; // What is being written stays with its day.
    const known = plan.saved[day] ?? plan.blank, version = known.version.replace(/^\S+/, crypto.randomUUID());
    const forDay = waiting.filter((entry) => entry.path === path), limit = /** @type {HTMLElement} */ (note.querySelector("[data-most]")).dataset;
    limit.most = String(Number((limit.inAll ??= limit.most)) - forDay.flatMap((entry) => entry.photos).length);
    const clubs = forDay.map((entry) => new URLSearchParams(entry.fields).getAll("clubs")).filter(({ length }) => length).at(-1)?.join() ?? known.clubs;
    fill(note, path, { ...known, version, ...Object.fromEntries(forDay.flatMap((entry) => entry.fields)), clubs });
  }

  function draw() {
    if (!entries || skew === undefined) return;
    const day = today(), waiting = entries.filter(({ refusal }) => !refusal), state = day + waiting.map(({ once }) => once);
    if (state === drawn) return;
    drawn = state;
    const date = /** @type {HTMLTimeElement} */ (page.querySelector("time"));
    if (date.dateTime !== day) date.textContent = new Date(day).toLocaleDateString(document.documentElement.lang.replace("en", "en-GB"), { timeZone: "UTC", weekday: "long", month: "long", day: "numeric" });
    date.dateTime = day;
    for (const card of cards) drawHobby(card, day, waiting);

    const counts = [cards.filter(({ dataset }) => dataset.done === "true"), cards.filter(({ dataset }) => [dataset.done, dataset.due].includes("true"))].map(({ length }) => length);
    const badge = /** @type {HTMLElement} */ (document.getElementById("today"));
    badge.dataset.today = counts.join("/");
    badge.toggleAttribute("data-complete", counts[0] === counts[1]);
    navigator.setAppBadge?.(counts[1] - counts[0]).catch(() => {});
    badge.textContent = badge.textContent.replace(/\d+/g, () => String(counts.shift()));
  }

  document.addEventListener("waiting", ({ detail }) => {
    entries = detail;
    draw();
  });
  setInterval(draw, 1000);
  page.querySelector("[data-elsewhere]")?.toggleAttribute("hidden", ["/", "/offline"].includes(location.pathname));

  // The page gives way to the real one once the signal has come back, unless that would interrupt someone. If it stands
  // in for a site that is only slow, it must not give way at once, or the two would take turns.
  let missed = !navigator.onLine;
  navigator.serviceWorker?.addEventListener("message", (/** @type {MessageEvent<Synced>} */ { data: { reached, sent } }) => {
    if (reached === undefined) return;
    if (reached && (missed || sent) && !page.querySelector("details[open]")) return location.pathname === "/offline" ? location.replace("/") : location.reload();
    missed ||= !reached;
    page.querySelector("[data-offline]")?.toggleAttribute("hidden", reached);
    page.querySelector("[data-online]")?.toggleAttribute("hidden", !reached);
  });

  const kept = (await window.caches?.match("/offline"))?.headers;
  skew = kept?.get("X-Site-Time") ? Number(kept.get("X-Site-Time")) - Number(kept.get("X-Saved")) : Number(page.dataset.now) - Date.now();
  draw();
})();
