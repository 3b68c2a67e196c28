// What the scripts in ../files share: htmx, its events, and two functions of app.js.
declare const htmx: typeof import("htmx.org").default;
declare function toast(text: string): void;
declare function isOurs(xhr: XMLHttpRequest): boolean;

interface HtmxDetail {
  elt: Element;
  xhr: XMLHttpRequest;
  requestConfig: { elt: Element; verb: string };
  shouldSwap: boolean;
}

interface DocumentEventMap {
  "htmx:afterRequest": CustomEvent<HtmxDetail>;
  "htmx:beforeSend": CustomEvent<HtmxDetail>;
  "htmx:beforeOnLoad": CustomEvent<HtmxDetail>;
  "htmx:beforeRequest": CustomEvent<HtmxDetail>;
  "htmx:beforeSwap": CustomEvent<HtmxDetail>;
  "htmx:configRequest": CustomEvent<{ formData: FormData }>;
  "htmx:sendError": CustomEvent<HtmxDetail>;
}
