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

  /**
   * Returns a form as an entry. A picked file is only lent, so its bytes are copied.
   * @type {(sent: Sent, id: string) => Promise<Entry>}
   */
  const entryOf = async (sent, id) => ({
    ...sent, id, at: Date.now(), photos: await Promise.all(sent.photos.map(async (file) => new File([await file.arrayBuffer()], file.name))),
  });

  return {
    /** @type {(account: string) => Promise<Entry[]>} the oldest first */
    of: async (account) => (await within("readonly", (store) => store.getAll())).filter((entry) => entry.account === account).sort((a, b) => a.at - b.at),

    /**
     * Keeps a form. One that is saved again takes its own place, and any takes that of a bare tap.
     * @param {Sent} sent
     * @param {boolean} [morePhotos] whether its photos come on top of those that it was saved with before
     */
    async add(sent, morePhotos = false) {
      const fields = new URLSearchParams(sent.fields), tap = `${sent.account} ${sent.path} `;
      const entry = await entryOf(sent, tap + (sent.path.endsWith("/additions") ? sent.once : (fields.get("version")?.split(" ")[0] ?? "")));
      await update(entry.id, (earlier, store) => {
        store.delete(tap);
        store.put(!earlier ? entry : {
          ...entry, at: earlier.at, photos: [...(morePhotos ? earlier.photos : []), ...entry.photos],
          fields: [...earlier.fields.filter(([name]) => !fields.has(name)), ...entry.fields],
        });
      });
    },

    /**
     * Keeps a form that a page is still sending, by its once, apart from every other entry.
     * @type {(sent: Sent, page: string) => Promise<unknown>}
     */
    async hold(sent, page) {
      const entry = await entryOf(sent, sent.once);
      return within("readwrite", (store) => store.put({ ...entry, page }));
    },

    // These two leave an entry alone that has been saved again since it was read.
    /** @param {Key} key */
    remove: ({ id, once }) => update(id, (stored, store) => stored?.once === once && store.delete(id)),
    /** @type {(key: Key, refusal: Entry["refusal"]) => Promise<unknown>} */
    refuse: ({ id, once }, refusal) => update(id, (stored, store) => stored?.once === once && store.put({ ...stored, refusal })),
  };
})();
