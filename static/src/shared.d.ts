// What pages and the service worker share.

/** A form, as it is sent. Its fields include a once. */
interface Sent {
  account: string;
  path: string;
  hobby: string;
  fields: [string, string][];
  photos: File[];
}

interface Key {
  id: string;
  once: string;
}

/** A form that waits on the device. */
interface Entry extends Sent, Key {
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
  /** The account that was signed in last. */
  writer?: string;
  /** A form that is on its way from a page that may close. */
  keep?: Sent;
  /** An entry that a page has got an answer for. */
  saved?: Key;
  pushes?: "end" | "resume";
}

/** What the worker tells the pages. */
interface Synced {
  reached: boolean;
  sent: number;
  refused: number;
  /** Entries wait for someone who is no longer signed in. */
  stranded: boolean;
}

interface ServiceWorkerRegistration {
  sync?: { register(tag: string): Promise<void> };
}
