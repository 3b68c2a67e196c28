package main

import (
	"context"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"pastime/internal/feed"
	"pastime/internal/platform/postgres"
	"pastime/internal/rank"
)

const (
	floorCommand = "floor" // This program is also the floor, in a process of its own.
	floorSamples = 31
)

// serveFloor sends a file's bytes from memory. Given a database, it first recounts the ranking for each request.
func serveFloor(addr, file, databaseURL string) error {
	page, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	var db *postgres.Pool
	if databaseURL != "" {
		if db, err = postgres.Open(context.Background(), databaseURL); err != nil {
			return err
		}
	}
	length := strconv.Itoa(len(page))
	return http.ListenAndServe(addr, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if db != nil && r.URL.Path != "/readyz" {
			if top, err := recount(r.Context(), db); err != nil || len(top) < feed.PageSize {
				http.Error(w, "the recount failed", http.StatusInternalServerError)
				return
			}
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		w.Header().Set("Content-Length", length)
		_, _ = w.Write(page) // The client checks the length.
	}))
}

// recount finds the first page of the ranking by a live GROUP BY over the window.
func recount(ctx context.Context, db postgres.DB) ([]int64, error) {
	return postgres.Values[int64](ctx, db, `
		SELECT id FROM (SELECT record_id AS id, count(*) FROM reactions WHERE counted AND created_at >= $1 GROUP BY 1) scores
		JOIN rankable_records() USING (id) ORDER BY count DESC, id DESC LIMIT $2`, time.Now().Add(-rank.Window), feed.PageSize)
}

// floor starts a bare server on the site's answer of median length, and sends it the same requests.
// Only lengths are checked: a search for marks would slow the floor, and so flatter the site.
func (s *stage) floor(ctx context.Context, b bounds, nth func(int) call, databaseURL string) (trial, error) {
	var pages [][]byte
	for n := range floorSamples {
		a, err := fetch(ctx, s.site.addr, nth(n))
		if err != nil {
			return nil, err
		}
		pages = append(pages, a.body)
	}
	slices.SortFunc(pages, func(a, b []byte) int { return len(a) - len(b) })
	page, file := pages[floorSamples/2], filepath.Join(s.dir, "floor.html")
	if err := os.WriteFile(file, page, 0o600); err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	floor, err := s.spawn(ctx, floorCommand, func(addr string) (env, command []string) {
		return os.Environ(), []string{self, floorCommand, addr, file, databaseURL}
	})
	if err != nil {
		return nil, err
	}
	s.extras = append(s.extras, floor)
	return func(ctx context.Context) (result, error) {
		return load(ctx, floor.addr, b, func(n int) call {
			q := nth(n)
			q.marks, q.whole, q.length = nil, false, len(page)
			return q
		})
	}, nil
}
