package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestProvidersAreReadWithTheirIssuersExactly(t *testing.T) {
	t.Parallel()
	c := Config{URL: "https://pastime.example", OIDC: []string{
		"google=https://id.apps:se%2Fc=ret@accounts.example", " kakao=https://key@kauth.example/realms/home/?label=카카오",
	}}

	require.NoError(t, c.completeProviders())

	assert.Equal(t, []Provider{
		{"google", "Google", "https://accounts.example", "id.apps", "se/c=ret", "https://pastime.example/providers/google/callback"},
		{"kakao", "카카오", "https://kauth.example/realms/home/", "key", "", "https://pastime.example/providers/kakao/callback"},
	}, c.Providers)
}

func TestABadProviderIsRefusedWithoutItsSecret(t *testing.T) {
	t.Parallel()
	for _, entries := range [][]string{
		{"https://id:hush@a.example"}, {"a=https://a.example"}, {"A b=https://id:hush@a.example"}, {"a=https://id:hush/@a.example"},
		{"a=http://id:hush@a.example"}, {"a=https://id:hush@a.example", "a=https://id:hush@b.example"},
	} {
		err := (&Config{OIDC: entries}).completeProviders()
		require.ErrorContains(t, err, "PASTIME_OIDC", entries)
		assert.NotContains(t, err.Error(), "hush")
	}
}

func TestPasskeysNeedANameOverHTTPSOrLocalhost(t *testing.T) {
	t.Parallel()
	for address, want := range map[string]string{
		"https://Pastime.example": "https://pastime.example", "http://127.0.0.1:8080": "http://localhost:8080", "http://localhost": "http://localhost",
	} {
		assert.Equal(t, want, (&Config{URL: address}).PasskeyOrigin().String())
	}
	for _, address := range []string{"http://pastime.example", "https://192.168.1.2", "http://192.168.1.2:8080"} {
		assert.Nil(t, (&Config{URL: address}).PasskeyOrigin(), address)
	}
}
