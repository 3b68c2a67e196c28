// Subscribes this browser to the site's pushes. Pages and the service worker share it.
"use strict";
/* exported subscribeToPush */

/**
 * It starts afresh each time, as the push service may have dropped the subscription that the browser still has.
 * @param {ServiceWorkerRegistration} registration
 */
async function subscribeToPush({ pushManager }) {
  const headers = { "HX-Request": "true" }, key = await fetch("/settings/push/key", { headers });
  if (!key.ok) throw new Error(`the site answered ${key.status}`);
  await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint = "", keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: await key.text() })).toJSON();
  const answer = await fetch("/settings/push", { method: "POST", headers, body: new URLSearchParams({ endpoint, ...keys, replace: "on" }) });
  if (!answer.ok) throw new Error(`the site answered ${answer.status}`);
}
