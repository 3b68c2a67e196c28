package rediskey

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/redis/go-redis/v9"
)

// Redis is a site's two instances and its share of their keys.
type Redis struct {
	State, Cache redis.UniversalClient
	siteID       string
}

// Open connects to both instances. An empty cacheURL means the state server.
func Open(ctx context.Context, siteID, stateURL, cacheURL string) (*Redis, error) {
	state, err := connect(stateURL)
	if err != nil {
		return nil, fmt.Errorf("read REDIS_URL: %w", err)
	}
	r := &Redis{State: state, Cache: state, siteID: siteID}
	if err := state.Ping(ctx).Err(); err != nil {
		return nil, errors.Join(fmt.Errorf("connect to Redis: %w", err), state.Close())
	}
	if cacheURL != "" {
		if r.Cache, err = connect(cacheURL); err != nil {
			return nil, errors.Join(fmt.Errorf("read REDIS_CACHE_URL: %w", err), state.Close())
		}
	}
	return r, nil
}

func connect(address string) (redis.UniversalClient, error) {
	options, err := redis.ParseURL(address)
	if parseErr, ok := errors.AsType[*url.Error](err); ok {
		return nil, parseErr.Err // without the address, which may hold a password
	} else if err != nil {
		return nil, err
	}
	options.ContextTimeoutEnabled = true
	options.DialerRetries = 1 // Commands are retried already; a dead server should be known at once.
	return redis.NewClient(options), nil
}

// Close closes both instances.
func (r *Redis) Close() error {
	if r.Cache == r.State {
		return r.State.Close()
	}
	return errors.Join(r.State.Close(), r.Cache.Close())
}

// Key names a key: "SITE:FAMILY:{TAG}:REST". Keys with one tag share a Cluster slot,
// so a script may use them together.
func (r *Redis) Key(f *Family, tag string, rest ...string) string {
	key := r.siteID + ":" + f.Name + ":{" + tag + "}"
	for _, part := range rest {
		key += ":" + part
	}
	return key
}

// Prefix returns what each of the site's keys starts with.
func (r *Redis) Prefix() string { return r.siteID + ":" }

// FamilyOf returns the family of one of the site's keys, or nil.
func (r *Redis) FamilyOf(key string) *Family {
	for _, f := range Table {
		if strings.HasPrefix(key, r.Prefix()+f.Name+":") {
			return f
		}
	}
	return nil
}

// ID spells a row id for use in a key or as a member.
func ID(id int64) string { return strconv.FormatInt(id, 10) }
