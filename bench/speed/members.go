package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/gorilla/sessions"
	"golang.org/x/sync/errgroup"

	"pastime/internal/platform/postgres"
	"pastime/internal/platform/session"
)

const (
	mostMembers = 5000
	mostReaders = 1000
)

// member is a signed-in account.
type member struct {
	id     int64
	cookie string
}

// readers are the members who ask for pages. They are few enough to be warmed before each row.
func (s *stage) readers() []member { return s.members[:min(len(s.members), mostReaders)] }

// signIn leaves at least half of the accounts out, as the authors whom the members react to.
func (s *stage) signIn(ctx context.Context) (err error) {
	if s.members, err = s.signInAs(ctx, "user%", min(mostMembers, s.size/2)); err != nil {
		return err
	}
	s.veterans, err = s.signInAs(ctx, "veteran%", mostVeterans)
	return err
}

func idsOf(members []member) (ids []int64) {
	for _, m := range members {
		ids = append(ids, m.id)
	}
	return ids
}

func (s *stage) signInAs(ctx context.Context, pattern string, n int) ([]member, error) {
	return s.signInAfter(ctx, pattern, 0, n)
}

// signInAfter writes the sign-ins itself, as thousands of password hashes would take minutes. Its SQL suits an older binary's database too.
func (s *stage) signInAfter(ctx context.Context, pattern string, after int64, n int) ([]member, error) {
	ids, err := postgres.Values[int64](ctx, s.db, `SELECT id FROM accounts WHERE username LIKE $1 AND id > $2 ORDER BY id LIMIT $3`, pattern, after, n)
	if err != nil {
		return nil, err
	}
	store := session.NewStore(s.redis, time.Now, false)
	members := make([]member, len(ids))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(connections)
	for i, id := range ids {
		group.Go(func() error {
			device, err := postgres.Value[int64](ctx, s.db, `
				INSERT INTO devices (account_id, label, created_at, refreshed_at) VALUES ($1, '', now(), now()) RETURNING id`, id)
			if err != nil {
				return err
			}
			who := session.Identity{Account: id, Device: device}
			token, err := store.Issue(ctx, who, session.UsualLifetime)
			if err != nil {
				return err
			}
			started := sessions.NewSession(store, "pastime_session")
			session.SetIdentity(started, who)
			err = store.Save(httptest.NewRequestWithContext(ctx, http.MethodGet, "/", nil), httptest.NewRecorder(), started)
			members[i] = member{id, "pastime_session=" + started.ID + "; pastime_refresh=" + token.Value}
			return err
		})
	}
	return members, group.Wait()
}
