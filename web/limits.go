package web

import (
	"net/netip"
	"time"

	"pastime/internal/platform/ratelimit"
	"pastime/web/request"
)

// The rate limits. docs/settings.md lists them.
var (
	signInsByAddress = ratelimit.Rule{Name: "sign-in-address", Count: 30, Per: 5 * time.Minute}
	signInsByAccount = ratelimit.Rule{Name: "sign-in-account", Count: 10, Per: 15 * time.Minute}
	signUps          = ratelimit.Rule{Name: "sign-up", Count: 30, Per: time.Hour}
	resetMails       = ratelimit.Rule{Name: "reset-mail", Count: 3, Per: time.Hour}
	writes           = ratelimit.Rule{Name: "write", Count: 120, Per: time.Minute}
)

// network returns the sender of a request, for limits. One IPv6 customer has a whole /64.
func network(r *request.Request) string {
	address, err := netip.ParseAddr(r.Address())
	if err != nil || address.Unmap().Is4() {
		return r.Address()
	}
	return netip.PrefixFrom(address, 64).Masked().String()
}
