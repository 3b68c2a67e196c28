// The service worker's first job: it keeps one page for when there is no signal, and sends the queue when there is.
// It stores no other answer of the site, so dropping that page leaves nothing of a person.
"use strict";
/* global queue, closeNotifications, endPushes, subscribeToPush */
/* exported sync */

const worker = /** @type {ServiceWorkerGlobalScope & typeof globalThis} */ (self);
const store = "offline", copyPath = "/offline";
const copyLifetime = 10 * 60 * 1000; // for what other devices have changed
const slowPage = 5000, slowAnswer = 20 * 1000;
const slowLink = 10; // bytes a millisecond

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// A download must not depend on the worker's life, and a provider's code works only once.
const notPages = /^\/(settings\/export|providers\/|photos\/\d+$|avatars\/)/;

// These are where people go to record, so on a weak signal they do not wait long.
const urgentPages = /^\/(hobbies\/\d+(\/today|\/days\/[\d-]+)?)?$/;

worker.addEventListener("fetch", (event) => {
  const { request } = event, { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (pathname.startsWith("/static/")) event.respondWith(caches.match(request, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  else if (request.mode === "navigate" && !notPages.test(pathname)) event.respondWith(open(request, urgentPages.test(pathname)));
});

/**
 * Asks the site for a page, and shows the copy if it cannot be reached.
 * @param {Request} request
 * @param {boolean} urgent
 */
async function open(request, urgent) {
  const answer = fetch(request);
  const late = new Promise((resolve) => urgent && setTimeout(resolve, slowPage));
  const first = await Promise.race([answer, late]).catch(() => {});
  if (first && (first.status < 500 || first.headers.has("X-Pastime"))) return first;
  return (await caches.match(copyPath)) ?? answer;
}

/**
 * Fetches the page afresh, with the files that it names, so that the two stay of one release.
 * @param {string} stamp what the copy is being fetched for
 * @returns {Promise<string>} who is signed in
 */
async function saveCopy(stamp) {
  const signal = AbortSignal.timeout(slowAnswer), answer = await fetch(copyPath, { signal }), received = Date.now();
  if (!answer.ok || !answer.headers.has("X-Pastime")) throw new Error(`the site answered ${answer.status}`);
  const html = await answer.text(), cache = await caches.open(store);
  const mark = (/** @type {string} */ name) => new RegExp(`<[^<>]* data-${name}="([^"]*)"`).exec(html)?.[1] ?? "";
  const files = [...html.matchAll(/ (?:src|href)="(\/static\/[^"]+\.(?:js|css|svg))"/g)].map(([, path]) => path);
  const kept = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  await cache.addAll([...new Set(files)].filter((path) => !kept.includes(path)).map((path) => new Request(path, { signal })));

  const headers = new Headers({ "X-Viewer": mark("viewer"), "X-Stamp": stamp, "X-Saved": String(received), "X-Site-Time": mark("now") });
  for (const name of ["Content-Type", "Content-Security-Policy"]) headers.set(name, answer.headers.get(name) ?? "");
  await cache.put(copyPath, new Response(html, { headers }));
  await Promise.all(kept.filter((path) => path !== copyPath && !files.includes(path)).map((path) => cache.delete(path)));
  const [done, total] = mark("today").split("/").map(Number);
  navigator.setAppBadge?.(total - done || 0).catch(() => {});
  return mark("viewer");
}

/**
 * Sends an entry. It throws if another try may do better.
 * @param {Entry} entry
 * @returns {Promise<boolean>} whether the site took it
 */
async function send(entry) {
  const body = new FormData();
  for (const [name, value] of entry.fields) body.append(name, value);
  body.set("once", entry.once);
  for (const photo of entry.photos) body.append("photos", photo);
  const signal = AbortSignal.timeout(entry.photos.reduce((time, { size }) => time + slowAnswer + size / slowLink, slowAnswer));
  const answer = await fetch(entry.path, { method: "POST", body, signal, headers: { "HX-Request": "true", "HX-Target": "queue" } });
  const { status } = answer, ours = answer.headers.has("X-Pastime");
  if (ours && answer.ok) await queue.remove(entry);
  else if (status === 413 || (ours && [404, 409, 422].includes(status))) await queue.refuse(entry, { status, text: ours ? await answer.text() : "" });
  else throw new Error(`the site answered ${status}`);
  return answer.ok;
}

/**
 * Brings the copy up to date, sends what waits for the account that is signed in, and tells the pages.
 * @param {Poke} [poke] what a page knows; without one, the site is asked
 * @returns {Promise<Synced>}
 */
async function sync({ viewer, writer = "", stamp = "" } = {}) {
  const synced = { reached: true, sent: 0, refused: 0, held: false, stranded: viewer === "" && (await queue.of(writer)).length > 0 };
  const waiting = async (/** @type {string} */ account) => (await queue.of(account)).filter((entry) => !entry.refusal);
  try {
    const account = await navigator.locks.request("copy", async () => {
      const kept = (await caches.match(copyPath))?.headers;
      if (viewer !== undefined && kept?.get("X-Viewer") !== viewer) await (await caches.open(store)).delete(copyPath);
      const current = kept?.get("X-Viewer") === viewer && kept?.get("X-Stamp") === stamp && Math.abs(Date.now() - Number(kept.get("X-Saved"))) < copyLifetime;
      return stamp && current && (await waiting(viewer ?? "")).length === 0 ? "" : saveCopy(stamp);
    });
    await navigator.locks.request(`queue ${account}`, async () => {
      for (const entry of await waiting(account)) {
        if (entry.page && (await worker.clients.get(entry.page))) synced.held = true;
        else synced[(await send(entry)) ? "sent" : "refused"]++;
      }
    });
    if (synced.sent) await closeNotifications((push) => !!push.waits);
    if (synced.sent) await navigator.locks.request("copy", () => saveCopy(stamp));
  } catch {
    synced.reached = false;
  }
  await tellPages(synced);
  return synced;
}

/** @param {Partial<Synced>} news Even none has them read the queue again. */
async function tellPages(news) {
  for (const page of await worker.clients.matchAll({ includeUncontrolled: true })) page.postMessage(news);
}

/** @type {(poke: Poke, page: string) => Promise<unknown>} */
async function obey({ hold, saved, leaver, pushes, ...known }, page) {
  if (hold || saved) { // One at a time, so that the answer to a form cannot overtake its copy.
    await navigator.locks.request("entries", () => (hold ? queue.hold(hold, page) : saved && queue.remove(saved)));
    return hold ? worker.registration.sync?.register("queue").catch(() => {}) : tellPages({});
  }
  for (const entry of leaver ? await queue.of(leaver) : []) await queue.remove(entry);
  if (pushes === "end") await endPushes();
  await navigator.locks.request("entries", () => {});
  await sync(known);
  if (pushes === "resume") await subscribeToPush(worker.registration);
}

worker.addEventListener("message", (event) => event.waitUntil(obey(event.data, /** @type {Client} */ (event.source).id)));

// Where a browser has it, this sends the queue even while the app is closed. A failure has it try again.
worker.addEventListener("sync", (event) => event.waitUntil(sync().then(({ reached, held }) => (reached && !held) || Promise.reject(new Error("not sent")))));
