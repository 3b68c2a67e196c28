package static

import (
	"fmt"
	"net/http"
)

// ServeWorker sends the service worker, which must be at the root to serve the whole site. It only names its parts,
// by addresses that change with them, so a browser takes a new one after each upgrade that changes any.
func ServeWorker(w http.ResponseWriter, _ *http.Request) {
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("Cache-Control", "no-cache")
	_, _ = fmt.Fprintf(w, "const icons = { icon: %q, badge: %q };\nimportScripts(%q, %q, %q, %q);\n", // If the browser has left, there is nobody to tell.
		Path("icon-192.png"), Path("badge.png"), Path("queue.js"), Path("subscribe.js"), Path("worker-offline.js"), Path("worker-push.js"))
}
