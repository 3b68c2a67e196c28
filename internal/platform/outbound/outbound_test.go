package outbound_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/outbound"
)

func TestOnlyAddressesOnTheOpenInternetArePublic(t *testing.T) {
	t.Parallel()
	for _, address := range strings.Fields(`8.8.8.8 100.128.0.1 172.32.0.1 ::ffff:1.1.1.1 2606:4700::1111 64:ff9b::808:808`) {
		assert.True(t, outbound.Public(netip.MustParseAddr(address)), address)
	}
	for _, address := range strings.Fields(`
		0.0.0.0 0.1.2.3 127.0.0.1 127.8.8.8 10.0.0.1 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 198.18.0.1 203.0.113.1
		224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 fe80::1 fe80::1%eth0 fd00::1 fec0::1 ff02::1
		64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1`) {
		assert.False(t, outbound.Public(netip.MustParseAddr(address)), address)
	}
}

var loopback = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}

func get(t *testing.T, c *outbound.Client, address string) (status int, body string, err error) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	require.NoError(t, err)
	reply, err := c.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer reply.Body.Close()
	read, err := io.ReadAll(reply.Body)
	return reply.StatusCode, string(read), err
}

func TestALoopbackServerIsReachedOnlyIfItsNetworkIsAllowed(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { calls.Add(1) }))
	defer server.Close()
	byName := strings.Replace(server.URL, "127.0.0.1", "localhost", 1)

	for _, address := range []string{server.URL, byName, strings.Replace(server.URL, "http:", "https:", 1)} {
		_, _, err := get(t, outbound.New([]netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}), address+"/a-secret")
		require.ErrorIs(t, err, outbound.ErrRefused, address)
		assert.NotContains(t, err.Error(), "a-secret")
	}
	assert.Zero(t, calls.Load())

	status, _, err := get(t, outbound.New(loopback), byName)
	require.NoError(t, err)
	assert.Equal(t, http.StatusOK, status)
}

func TestARedirectIsNotFollowedAndAnEndlessReplyIsCut(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/moved" {
			http.Redirect(w, r, "/endless", http.StatusTemporaryRedirect)
			return
		}
		for range 10_000 {
			if _, err := w.Write(make([]byte, 4096)); err != nil {
				return
			}
		}
	}))
	defer server.Close()

	status, _, err := get(t, outbound.New(loopback), server.URL+"/moved")
	require.NoError(t, err)
	assert.Equal(t, http.StatusTemporaryRedirect, status)

	_, body, err := get(t, outbound.New(loopback), server.URL+"/endless")
	require.NoError(t, err)
	assert.Len(t, body, 16<<10)
}
