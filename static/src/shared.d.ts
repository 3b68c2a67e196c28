// What pages and the service worker share.

/** A form that waits on the device. */
interface Entry {
  id: string;
  account: string;
  path: string;
  hobby: string;
  fields: [string, string][];
  photos: File[];
  once: string;
  at: number;
  refusal?: { status: number; text: string };
}

/** What a page tells the worker. */
interface Poke {
  viewer?: string;
  /** It changes when the offline page may have. */
  stamp?: string;
  /** The account that has just signed out. */
  leaver?: string;
  /** An entry that its day's form has saved. */
  saved?: Pick<Entry, "id" | "once">;
  pushes?: "end" | "resume";
}

/** What the worker tells the pages. */
interface Synced {
  reached: boolean;
  sent: number;
  refused: number;
}

interface ServiceWorkerRegistration {
  sync?: { register(tag: string): Promise<void> };
}
