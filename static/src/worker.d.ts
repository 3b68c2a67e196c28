// What only the service worker has.

/** /sw.js defines them. */
declare const icons: { icon: string; badge: string };

/** A push.Message. */
interface Push {
  title: string;
  body: string;
  path: string;
  tag: string;
  lang: string;
  left: number;
  /** It only says that a tap waits for signal. */
  waits?: true;
  record?: { label: string; waiting: string; account: string; hobby: string; path: string; until: string };
}

interface NotificationOptions {
  actions?: { action: string; title: string }[];
}

interface ServiceWorkerGlobalScopeEventMap {
  sync: ExtendableEvent;
}
