package https

import (
	"log"
	"log/slog"
	"strings"
)

// ErrorLog returns an http.Server's ErrorLog. It leaves out failed handshakes, which scanners cause all day on a public port.
func ErrorLog(to *slog.Logger) *log.Logger { return log.New(serverErrors{to}, "", 0) }

type serverErrors struct{ log *slog.Logger }

func (s serverErrors) Write(line []byte) (int, error) {
	if text := strings.TrimSpace(string(line)); !strings.HasPrefix(text, "http: TLS handshake error") {
		s.log.Warn(text)
	}
	return len(line), nil
}
