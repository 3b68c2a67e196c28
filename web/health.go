package web

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/netip"
	"slices"
	"time"

	"pastime/internal/doctor"
)

const readyTimeout = 2 * time.Second

func (s *Server) healthy(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "ok\n") }

func (s *Server) ready(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if err := s.Ready(ctx); err != nil {
		s.Log.WarnContext(ctx, "not ready", "error", err)
		http.Error(w, "not ready", http.StatusServiceUnavailable)
		return
	}
	s.healthy(w, r)
}

// probed tells `site doctor` what a proxy has made of its request.
func (s *Server) probed(w http.ResponseWriter, r *http.Request) {
	_, _ = io.CopyN(io.Discard, r.Body, doctor.ProbeSize) // A proxy takes an answer that comes before the end for a failure.
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(doctor.Arrival{
		SameSite: r.URL.Query().Get("site") == s.SiteID, Host: r.Host, Downgraded: !r.ProtoAtLeast(1, 1),
		AddedSender: doctor.NamesSender(r.Header.Values("X-Forwarded-For")),
		Trusted:     slices.ContainsFunc(s.Config.TrustedProxies, func(network netip.Prefix) bool { return network.Contains(peer.Addr()) }),
	})
}
