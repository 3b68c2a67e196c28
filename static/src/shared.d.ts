// What pages and the service worker share.

/** A form, as it is sent. */
interface Sent {
  /** The key of this saving of it. */
  once: string;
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
  /** The page that is sending it itself, for as long as that is open. */
  page?: string;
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
  hold?: Sent;
  /** An entry that a page has got an answer for. */
  saved?: Key;
  pushes?: "end" | "resume";
}

/** What the worker tells the pages. */
interface Synced {
  reached: boolean;
  sent: number;
  refused: number;
  /** An entry is left to the page that is sending it. */
  held: boolean;
  /** Entries wait for someone who is no longer signed in. */
  stranded: boolean;
}

interface ServiceWorkerRegistration {
  sync?: { register(tag: string): Promise<void> };
}
