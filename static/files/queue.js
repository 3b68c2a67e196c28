// What a device keeps of the records that it could not send. Pages and the service worker share it.
// Later releases must be able to send an entry that this one has stored.
"use strict";
/* exported queue */

const queue = (() => {
  /**
   * Runs one transaction, and resolves once it is on the disk. An open database would keep a page from the back/forward cache.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(store: IDBObjectStore) => IDBRequest<T>} work
   * @returns {Promise<T>}
   */
  const within = (mode, work) => new Promise((resolve, reject) => {
    const opening = indexedDB.open("pastime");
    opening.onupgradeneeded = () => opening.result.createObjectStore("queue", { keyPath: "id" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("queue", mode, { durability: "strict" }), request = work(transaction.objectStore("queue"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
      opening.result.close();
    };
  });

  /** @type {(id: string, change: (stored: Entry | undefined, store: IDBObjectStore) => void) => Promise<unknown>} */
  const update = (id, change) => within("readwrite", (store) => {
    const reading = store.get(id);
    reading.onsuccess = () => change(reading.result, store);
    return reading;
  });

  /** @type {(sent: Sent) => Key} Each drawing of a form has an id, and each saving of it a once. */
  function keyOf({ account, path, fields }) {
    const sent = new URLSearchParams(fields), once = sent.get("once") ?? "";
    return { once, id: `${account} ${path} ${path.endsWith("/additions") ? once : (sent.get("version")?.split(" ")[0] ?? "")}` };
  }

  return {
    keyOf,

    /** @type {(account: string) => Promise<Entry[]>} the oldest first */
    of: async (account) => (await within("readonly", (store) => store.getAll())).filter((entry) => entry.account === account).sort((a, b) => a.at - b.at),

    /**
     * Keeps a form. One that is saved again takes its own place, and any takes that of a bare tap.
     * @param {Sent} sent
     */
    async add(sent) {
      const key = keyOf(sent), names = sent.fields.map(([name]) => name);
      // A picked file is only lent, so its bytes are copied.
      const photos = await Promise.all(sent.photos.map(async (file) => new File([await file.arrayBuffer()], file.name)));
      await update(key.id, (earlier, store) => {
        store.delete(`${sent.account} ${sent.path} `);
        store.put({
          ...sent, ...key, at: earlier?.at ?? Date.now(), fields: [...(earlier?.fields ?? []).filter(([name]) => !names.includes(name)), ...sent.fields],
          photos: [...(earlier?.photos ?? []).filter((had) => !photos.some(({ name, size }) => name === had.name && size === had.size)), ...photos],
        });
      });
    },

    // These two leave an entry alone that has been saved again since it was read.
    /** @param {Key} key */
    remove: ({ id, once }) => update(id, (stored, store) => stored?.once === once && store.delete(id)),
    /** @type {(key: Key, refusal: Entry["refusal"]) => Promise<unknown>} */
    refuse: ({ id, once }, refusal) => update(id, (stored, store) => stored?.once === once && store.put({ ...stored, refusal })),
  };
})();
