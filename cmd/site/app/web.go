package app

import (
	"context"
	"errors"

	"pastime/web"
	"pastime/web/request"
)

// Web returns the site's server.
func (a *App) Web() *web.Server {
	return &web.Server{
		Site:   request.Site{URL: a.Config.URL, Sessions: a.Sessions, Frames: a.Frames, About: a.About},
		Routes: a.routes(), Accounts: a.Accounts, Auth: a.Auth, Tokens: a.Tokens, Limiter: a.Limiter,
		Config: a.Config, Now: a.Now, Log: a.Log, Ready: a.ready, SiteID: a.Redis.SiteID(),
	}
}

// ready leaves out the cache, which the site can do without.
func (a *App) ready(ctx context.Context) error {
	return errors.Join(a.DB.Ping(ctx), a.Redis.State.Ping(ctx).Err())
}
