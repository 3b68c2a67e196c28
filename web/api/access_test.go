package api_test

import (
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/token"
	"pastime/web/request"
	"pastime/web/webtest"
)

var anyPlace = strings.NewReplacer(":id", "1", ":day", "today", ":username", "mina", ":token", "A")

func eachOperation(s scene, try func(method, path string, route request.Route)) {
	for _, route := range s.Web().Routes {
		for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete} {
			if route.Handler(method) != nil {
				try(method, anyPlace.Replace(route.Path), route)
			}
		}
	}
}

func TestTheAPITakesOnlyTokensAndATokenOpensOnlyTheAPI(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	require.NoError(t, s.Accounts.SetAdmin(t.Context(), s.mina.ID, true))
	reader, forged := s.Program(s.mina.Viewer, token.Read), s.mina.With("Authorization", "Bearer pastime_0")

	eachOperation(s, func(method, path string, route request.Route) {
		switch inAPI := strings.HasPrefix(path, "/api/"); {
		case route.Access == request.Admins:
			assert.Equal(t, 404, s.program.Send(method, path).Status, path)
		case !inAPI && (route.Access == request.Members || route.Access == request.Readers && method != http.MethodGet):
			assert.Contains(t, s.program.Send(method, path).Location(), "/login", path)
		case inAPI && route.Access != request.Anyone:
			forged.JSON(method, path, "").Problem(401)
			answer := s.mina.JSON(method, path, "")
			answer.Problem(401)
			assert.Equal(t, "Bearer", answer.Header.Get("WWW-Authenticate"))
			if method != http.MethodGet {
				reader.JSON(method, path, "").Problem(403)
			}
		}
	})

	assert.Contains(t, s.program.Delete("/settings/account").Location(), "/login")
	me := reader.Get("/api/v1/me").OK()
	assert.Equal(t, "mina read", me.At("username").Str+" "+me.At("scope").Str)
	assert.Empty(t, me.Header.Values("Set-Cookie"))
	assert.Equal(t, "no-store", me.Header.Get("Cache-Control"))
	s.program.With("Sec-Fetch-Site", "cross-site").JSON("PUT", s.today, "").OK()
}

func TestATokenStopsWithASuspensionEvenIfRedisHasNotHeard(t *testing.T) {
	t.Parallel()
	s := newScene(t)
	s.program.Get("/api/v1/today").OK()

	s.Env.Exec(t, `UPDATE accounts SET status = 'suspended'`)
	s.program.Get("/api/v1/today").Problem(401)

	s.Env.Exec(t, `UPDATE accounts SET status = 'active'`)
	s.program.Get("/api/v1/today").OK()
}

func TestTooManyWritesAreToldWhenToTryAgain(t *testing.T) {
	t.Parallel()
	s := newScene(t, webtest.WithRateLimits)
	var answer *webtest.Response
	for i := 0; i < 1000 && (answer == nil || answer.Status != 429); i++ { // The allowance refills on Redis's own clock.
		answer = s.program.JSON("DELETE", "/api/v1/records/9", "")
	}

	answer.Problem(429)
	wait, err := strconv.Atoi(answer.Header.Get("Retry-After"))
	require.NoError(t, err)
	assert.Positive(t, wait)
	s.program.Get("/api/v1/today").OK()
}
