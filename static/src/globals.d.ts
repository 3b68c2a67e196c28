// What the scripts in ../files share: htmx, its events, and two functions of app.js.
declare const htmx: typeof import("htmx.org").default;
declare function toast(text: string): void;
declare function isOurs(xhr: XMLHttpRequest): boolean;

interface HtmxDetail {
  elt: Element;
  xhr: XMLHttpRequest;
  requestConfig: { elt: Element; verb: string; formData: FormData };
  shouldSwap: boolean;
}

interface DocumentEventMap {
  "htmx:afterRequest": CustomEvent<HtmxDetail>;
  "htmx:beforeOnLoad": CustomEvent<HtmxDetail>;
  "htmx:beforeSend": CustomEvent<HtmxDetail>;
  "htmx:beforeRequest": CustomEvent<HtmxDetail>;
  "htmx:beforeSwap": CustomEvent<HtmxDetail>;
  "htmx:configRequest": CustomEvent<{ elt: Element; formData: FormData; timeout: number }>;
  "htmx:confirm": CustomEvent<{ elt: Element; issueRequest(confirmed: boolean): void }>;
  "htmx:sendError": CustomEvent<HtmxDetail>;
  "htmx:sendAbort": CustomEvent<HtmxDetail>;
  "htmx:timeout": CustomEvent<HtmxDetail>;
  /** From waiting.js, with the viewer's queue. */
  waiting: CustomEvent<Entry[]>;
}

interface BeforeInstallPromptEvent extends Event {
  prompt(): Promise<void>;
}

interface WindowEventMap {
  beforeinstallprompt: BeforeInstallPromptEvent;
}

interface Navigator {
  standalone?: boolean;
}
