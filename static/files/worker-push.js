// The service worker's second job: it shows pushes, and acts on a tap.
"use strict";
/* global worker, icons, queue, sync, subscribeToPush */
/* exported endPushes */

worker.addEventListener("push", (event) => {
  /** @type {Push} */
  const push = event.data?.json();
  const actions = push.record ? [{ action: "record", title: push.record.label }] : [];
  navigator.setAppBadge?.(push.left).catch(() => {});
  event.waitUntil(worker.registration.showNotification(push.title, { ...icons, body: push.body, tag: push.tag, lang: push.lang, data: push, actions }));
});

worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeToPush(worker.registration)));

worker.addEventListener("notificationclick", (event) => {
  /** @type {Push} */
  const push = event.notification.data;
  event.notification.close();
  // Once its day is over, a reminder can only lead to the hobby, where the person picks the day.
  const records = event.action === "record" && push.record && Date.now() < Date.parse(push.record.until) ? push.record : undefined;
  event.waitUntil(records ? record(push, records) : show(push.path));
});

/**
 * Records a reminder's day through the queue, so that the tap counts without signal too.
 * @param {Push} push
 * @param {NonNullable<Push["record"]>} action
 */
async function record(push, { account, path, hobby, waiting }) {
  await queue.add({ account, path, hobby, once: crypto.randomUUID(), fields: [["_method", "PUT"]], photos: [] });
  const { reached } = await sync();
  if (!(await queue.of(account)).some((entry) => entry.path === path)) return;
  if (reached) return show("/"); // It was refused, or its person must sign in.
  await worker.registration.sync?.register("queue").catch(() => {});
  await worker.registration.showNotification(hobby, { ...icons, body: waiting, tag: push.tag, lang: push.lang, data: { path: "/", waits: true } });
}

/**
 * Opens a page. A window that shows another is left as it is, as something may be being written there.
 * @param {string} path
 */
async function show(path) {
  const showing = (await worker.clients.matchAll({ type: "window" })).find(({ url }) => url === location.origin + path);
  await (showing ? (await showing.focus()).postMessage({ outdated: true }) : worker.clients.openWindow(path));
}

/** @param {(push: Push) => boolean} outdated */
async function closeNotifications(outdated) {
  for (const shown of (await worker.registration.getNotifications?.()) ?? []) if (outdated(shown.data)) shown.close();
}

/** Leaves nothing of a person on the lock screen, and takes no more of their pushes. */
async function endPushes() {
  await closeNotifications(() => true);
  await worker.registration.pushManager?.getSubscription().then((subscription) => subscription?.unsubscribe()).catch(() => {});
}
