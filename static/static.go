// Package static embeds the files that browsers fetch, each under a name that changes with its content.
// `make generate` builds files/app.css from src/ and copies in the pinned htmx.
package static

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"mime"
	"net/http"
	"path"
	"strconv"
	"strings"
)

// Prefix starts the path of every file.
const Prefix = "/static/"

//go:embed files
var embedded embed.FS

type file struct {
	path          string
	plain, packed []byte
}

// joined is the scripts that every page runs, and those that every member's does, each sent as one file. On a slow link a request costs more than its bytes.
var joined = map[string][]string{
	"site.js":   {"app.js", "pages.js", "refusals.js", "device.js"},
	"member.js": {"live.js", "drafts.js", "cards.js", "timer.js", "taps.js", "reactions.js", "queue.js", "unsent.js", "waiting.js", "install.js"},
}

var files = load()

func load() map[string]file {
	loaded := map[string]file{}
	packer, _ := gzip.NewWriterLevel(nil, gzip.BestCompression) // One serves for all, as each takes a megabyte.
	add := func(name string, plain []byte) {
		var packed bytes.Buffer
		packer.Reset(&packed)
		_, _ = packer.Write(plain)
		_ = packer.Close()
		sum := sha256.Sum256(plain)
		loaded[name] = file{Prefix + hex.EncodeToString(sum[:5]) + "/" + name, plain, packed.Bytes()}
	}
	entries, _ := embedded.ReadDir("files") // Neither an embedded file nor a buffer can fail.
	for _, entry := range entries {
		plain, _ := embedded.ReadFile("files/" + entry.Name())
		add(entry.Name(), plain)
	}
	for name, parts := range joined {
		var plain []byte
		for _, part := range parts {
			plain = append(plain, loaded[part].plain...)
		}
		add(name, plain)
	}
	return loaded
}

// Path returns the address of a file, such as "app.css".
func Path(name string) string { return files[name].path }

// Serve sends a file. An address with another version's fingerprint gets this version, but not for keeping.
func Serve(w http.ResponseWriter, r *http.Request) {
	f, ok := files[path.Base(r.URL.Path)]
	if !ok {
		http.NotFound(w, r)
		return
	}
	header, body := w.Header(), f.plain
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(f.path)))
	header.Set("Vary", "Accept-Encoding")
	header.Set("Cache-Control", "no-cache")
	if r.URL.Path == f.path {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if len(f.packed) < len(f.plain) && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = f.packed
	}
	header.Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body)
}
