package app

import (
	"context"
	"errors"
	"time"

	"pastime/internal/doctor"
	"pastime/internal/platform/postgres"
)

// RestoreNoticed is how soon a running site learns that a backup has been restored under it.
const RestoreNoticed = time.Second

// errRestored ends Serve, for With to build the services again under the site's new id.
var errRestored = errors.New("a backup was restored")

// Doctor returns what examines the set-up.
func (a *App) Doctor() *doctor.Service {
	return &doctor.Service{
		DB: a.DB, Redis: a.Redis, Files: a.Files, Photos: a.Photos, Folder: a.Backups, Mail: a.Mail, Settings: a.Config, Now: a.Now,
	}
}

// watchSiteID returns errRestored once the database has another id than the Redis keys.
func (a *App) watchSiteID(ctx context.Context) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(time.Until(time.Now().Truncate(RestoreNoticed).Add(RestoreNoticed))): // with the ranking's loop, so that an idle site wakes once
		}
		if id, err := postgres.SiteID(ctx, a.DB); err == nil && id != a.Redis.SiteID() {
			return errRestored
		}
	}
}
