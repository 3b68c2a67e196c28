package doctor_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/doctor"
	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/web/webtest"
)

func check(t *testing.T, service *doctor.Service, title string) doctor.Check {
	t.Helper()
	checks := service.Checks(t.Context())
	return checks[slices.IndexFunc(checks, func(c doctor.Check) bool { return c.Title == title })]
}

func TestLostPhotosAreNamedAndNoFolderIsMade(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	_, key := site.Photo(mina, site.Hobby(mina, "Sketching", hobby.Private), site.Today(mina))
	require.NoError(t, site.Photos.Mark(t.Context()))
	assert.Equal(t, []string{"doctor.storage_ok", "doctor.storage_writable"}, said(t, check(t, site.Doctor(), "doctor.storage")))

	require.NoError(t, os.Truncate(site.PhotoPath(key), 100))
	assert.True(t, check(t, site.Doctor(), "doctor.storage").Failed())

	folder := filepath.Join(site.Config.DataDir, "photos")
	require.NoError(t, os.RemoveAll(folder))
	storage := check(t, site.Doctor(), "doctor.storage")

	assert.True(t, storage.Failed())
	assert.Contains(t, storage.Findings[2].Name, key)
	assert.NoDirExists(t, folder)
}

func TestTheLastBackupIsJudgedByItsAgeAndOutcome(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	verdict := func() []string {
		ids := said(t, site.Doctor().Backups(t.Context()))
		assert.Contains(t, ids[len(ids)-1], "doctor.room_")
		return ids[:len(ids)-1]
	}
	assert.Equal(t, []string{"doctor.backup_tonight"}, verdict())
	site.Env.Clock.Add(72 * time.Hour)
	assert.Equal(t, []string{"doctor.backup_none"}, verdict())

	require.NoError(t, site.Jobs.Run(t.Context(), "backup"))
	assert.Equal(t, []string{"doctor.backup_latest"}, verdict())

	site.Env.Clock.Add(72 * time.Hour)
	_, key := site.Photo(mina, site.Hobby(mina, "Sketching", hobby.Private), site.Today(mina))
	require.NoError(t, os.Remove(site.PhotoPath(key)))
	require.Error(t, site.Jobs.Run(t.Context(), "backup"))
	assert.Equal(t, []string{"doctor.backup_failed", "doctor.backup_latest", "doctor.backup_old"}, verdict())
}

func TestTheProxyIsJudgedByWhatArrives(t *testing.T) {
	t.Parallel()
	site := webtest.New(t)
	wary := webtest.Serve(t, apptest.On(t, site.Env, func(c *config.Config) { c.TrustedProxies = []netip.Prefix{} }))
	proxy := func(to *webtest.Site, careful bool) http.Handler {
		target, err := url.Parse(to.URL)
		require.NoError(t, err)
		return &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			if r.Out.Header["X-Forwarded-For"] = r.In.Header["X-Forwarded-For"]; careful {
				r.SetXForwarded()
				r.Out.Host = r.In.Host
			}
		}}
	}
	status := func(code int) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) })
	}
	for _, c := range []struct {
		front http.Handler
		want  []string
	}{
		{proxy(site, true), []string{"doctor.address_ok", "doctor.proxy_ok"}},
		{proxy(site, false), []string{"doctor.address_ok", "doctor.proxy_host", "doctor.proxy_no_sender"}},
		{proxy(wary, true), []string{"doctor.address_ok", "doctor.proxy_untrusted"}},
		{proxy(webtest.New(t), true), []string{"doctor.address_other"}},
		{status(http.StatusRequestEntityTooLarge), []string{"doctor.proxy_body"}},
		{status(http.StatusBadGateway), []string{"doctor.address_silent"}},
	} {
		front, service := httptest.NewServer(c.front), site.Doctor()
		service.Settings.URL = front.URL
		assert.Equal(t, c.want, said(t, check(t, service, "doctor.address")))
		front.Close()
	}
}

func TestAnAddressThatOtherDevicesCannotOpenIsAWarning(t *testing.T) {
	t.Parallel()
	for addr, want := range map[string]string{"127.0.0.1:8080": "doctor.address_local", ":8080": "doctor.address_unset", "0.0.0.0:8080": "doctor.address_unset"} {
		site := apptest.New(t, func(c *config.Config) { c.Addr = addr })
		assert.Equal(t, []string{want}, said(t, check(t, site.Doctor(), "doctor.address")))
	}
}
