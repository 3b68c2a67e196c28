package outbound

import (
	"net/netip"
	"slices"
)

// From IANA's registries of special-purpose addresses: those that the standard library counts as global, and are not.
var reserved = prefixes(
	"0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "192.0.2.0/24", "192.88.99.0/24", "198.18.0.0/15", "198.51.100.0/24",
	"203.0.113.0/24", "240.0.0.0/4", "2001::/23", "2001:db8::/32", "2002::/16", "3fff::/20",
)

var (
	globalIPv6 = netip.MustParsePrefix("2000::/3")
	nat64      = netip.MustParsePrefix("64:ff9b::/96") // Each ends in the IPv4 address that it leads to.
)

// Public reports whether an address is on the open internet.
func Public(a netip.Addr) bool {
	if a = a.Unmap(); nat64.Contains(a) {
		a = netip.AddrFrom4([4]byte(a.AsSlice()[12:]))
	}
	return a.IsGlobalUnicast() && !a.IsPrivate() && !within(reserved, a) && (a.Is4() || globalIPv6.Contains(a))
}

func within(networks []netip.Prefix, a netip.Addr) bool {
	return slices.ContainsFunc(networks, func(network netip.Prefix) bool { return network.Contains(a) })
}

func prefixes(written ...string) (all []netip.Prefix) {
	for _, prefix := range written {
		all = append(all, netip.MustParsePrefix(prefix))
	}
	return all
}
