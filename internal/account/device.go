package account

import (
	"context"
	"strings"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/once"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
)

// Device is a browser that is signed in.
type Device struct {
	ID                     int64
	Label                  string
	CreatedAt, RefreshedAt time.Time
	Lifetime               time.Duration // of its sign-in, from RefreshedAt
}

// Devices returns the viewer's devices, the most recently used first.
func (s *Service) Devices(ctx context.Context, viewer Viewer) (_ []Device, err error) {
	defer fault.Wrap(&err, "list devices")
	return selectDevices(ctx, s.db, viewer.ID, s.now())
}

// SignOutDevice signs out one of the viewer's devices.
func (s *Service) SignOutDevice(ctx context.Context, viewer Viewer, id int64) (err error) {
	defer fault.Wrap(&err, "sign out another device")
	who := session.Identity{Account: viewer.ID, Device: id}
	if err := once.Delete(ctx, s.db, viewer.ID, "device", id, s.now(), func(tx *postgres.Tx) error { return requireDevice(ctx, tx, who) }); err != nil {
		return err
	}
	return s.SignOut(ctx, who)
}

// Each list is tried in order, as a User-Agent names the products that it imitates too.
var (
	browsers = [][2]string{
		{"Edg", "Edge"}, {"SamsungBrowser", "Samsung Internet"}, {"Whale", "Whale"}, {"OPR/", "Opera"},
		{"Firefox", "Firefox"}, {"FxiOS", "Firefox"}, {"Chrome", "Chrome"}, {"CriOS", "Chrome"}, {"Safari", "Safari"},
	}
	systems = [][2]string{
		{"iPhone", "iPhone"}, {"iPad", "iPad"}, {"Android", "Android"}, {"Windows", "Windows"},
		{"Macintosh", "Mac"}, {"CrOS", "ChromeOS"}, {"Linux", "Linux"},
	}
)

// deviceLabel names a device for its owner, such as "Safari · iPhone". It is empty for an unknown one.
func deviceLabel(userAgent string) string {
	var parts []string
	for _, known := range [][][2]string{browsers, systems} {
		for _, product := range known {
			if strings.Contains(userAgent, product[0]) {
				parts = append(parts, product[1])
				break
			}
		}
	}
	return strings.Join(parts, " · ")
}
