package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"pastime/internal/notification"
	"pastime/internal/platform/postgres"
	"pastime/static"
)

const (
	idleRow    = "Memory and CPU, idle"
	streamsRow = "Memory with event streams"
	visitRow   = "First visit to the dashboard, compressed"

	wantedStreams = 5000
	streamsHeld   = 6 * time.Second // past a heartbeat
	ticksASecond  = 100             // in /proc, on every architecture
)

// reading is a figure that must stay under a limit. A limit of 0 means that it is not judged.
type reading struct {
	name, unit   string
	value, limit float64
}

// megabytes reads VmRSS or VmHWM, the resident memory now or at its peak.
func (c *child) megabytes(field string) (float64, error) {
	status, err := os.ReadFile("/proc/" + c.pid + "/status")
	if err != nil {
		return 0, err
	}
	_, rest, _ := strings.Cut(string(status), field+":")
	var kibibytes float64
	_, err = fmt.Sscan(rest, &kibibytes)
	return kibibytes * 1024 / 1e6, err
}

func (c *child) cpuSeconds() (float64, error) {
	stat, err := os.ReadFile("/proc/" + c.pid + "/stat")
	if err != nil {
		return 0, err
	}
	fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
	user, userErr := strconv.ParseFloat(fields[11], 64)
	system, systemErr := strconv.ParseFloat(fields[12], 64)
	return (user + system) / ticksASecond, errors.Join(userErr, systemErr)
}

// awaitJobs lets the jobs that run at start finish, as a site that is auditing is not idle.
func (s *stage) awaitJobs(ctx context.Context) error {
	for {
		if err := pause(ctx, 3*time.Second); err != nil {
			return err
		}
		busy, err := postgres.Value[bool](ctx, s.db, `SELECT EXISTS (SELECT FROM river_job WHERE state IN ('available', 'running'))`)
		if !busy || err != nil {
			return err
		}
	}
}

func (s *stage) idle(ctx context.Context) ([]reading, error) {
	if err := s.awaitJobs(ctx); err != nil {
		return nil, err
	}
	span := 6 * s.span()
	before, err := s.site.cpuSeconds()
	if err = errors.Join(err, pause(ctx, span)); err != nil {
		return nil, err
	}
	after, cpuErr := s.site.cpuSeconds()
	resident, err := s.site.megabytes("VmRSS")
	return []reading{
		{"Memory, idle", " MB", resident, 50},
		{"CPU, idle", "% of a core", 100 * (after - before) / span.Seconds(), 1},
	}, errors.Join(cpuErr, err)
}

func (s *stage) peak(context.Context) ([]reading, error) {
	peak, err := s.site.megabytes("VmHWM")
	return []reading{{"Memory, at its peak under this load", " MB", peak, 120}}, err
}

// streams reads the memory while the streams are open, and then proves that each of them still was.
func (s *stage) streams(ctx context.Context) ([]reading, error) {
	open := make([]*http.Response, min(wantedStreams, notification.MaxStreams*len(s.members)))
	for n := range open {
		c, err := dial(ctx, s.site.addr, 512)
		if err != nil {
			return nil, err
		}
		defer c.close()
		//nolint:bodyclose // Closing the body would wait for the stream's end; the connection is closed instead.
		if open[n], err = c.begin(call{path: "/events", cookie: s.members[n%len(s.members)].cookie}); err != nil {
			return nil, err
		}
		if open[n].StatusCode != http.StatusOK || open[n].Header.Get("Content-Type") != "text/event-stream" {
			return nil, fmt.Errorf("stream %d: %s", n, open[n].Status)
		}
	}
	if err := pause(ctx, streamsHeld); err != nil {
		return nil, err
	}
	resident, err := s.site.megabytes("VmRSS")
	if err != nil {
		return nil, err
	}
	// A stream that has ended gives its end with its last bytes, or at the next read.
	buffer := make([]byte, 4<<10)
	for range 2 {
		for n, stream := range open {
			if _, err := stream.Body.Read(buffer); err != nil {
				return nil, fmt.Errorf("stream %d ended: %w", n, err)
			}
		}
	}
	r := reading{name: fmt.Sprintf("Memory with %d event streams", len(open)), unit: " MB", value: resident}
	if len(open) == wantedStreams {
		r.limit = 250
	}
	return []reading{r}, nil
}

var (
	assetLink   = regexp.MustCompile(`(?:src|href)="(` + static.Prefix + `[^"#]+)`)
	fingerprint = regexp.MustCompile(`/[0-9a-f]{8,}/`)
)

// firstVisit adds up the bodies of the page and of every static file that it names.
func (s *stage) firstVisit(ctx context.Context) ([]reading, error) {
	q := s.dashboardVisits()(0)
	q.gzip = true
	page, err := fetch(ctx, s.site.addr, q)
	if err != nil {
		return nil, err
	}
	text, err := unpack(page.body)
	if err != nil {
		return nil, err
	}
	var paths []string
	for _, link := range assetLink.FindAllSubmatch(text, -1) {
		paths = append(paths, string(link[1]))
	}
	if len(paths) == 0 {
		return nil, errors.New("the dashboard names no static file")
	}
	slices.Sort(paths)
	total := len(page.body)
	for _, path := range slices.Compact(paths) {
		mustPack := strings.HasSuffix(path, ".css") || strings.HasSuffix(path, ".js")
		asset, err := fetch(ctx, s.site.addr, call{path: path, gzip: mustPack, status: http.StatusOK})
		if err != nil {
			return nil, err
		}
		if !fingerprint.MatchString(path) || !strings.Contains(asset.header.Get("Cache-Control"), "immutable") {
			return nil, fmt.Errorf("%s is not fingerprinted and immutable", path)
		}
		total += len(asset.body)
	}
	return []reading{{visitRow, " KB", float64(total) / 1000, 60}}, nil
}
