package account

import (
	"cmp"
	"context"
	"time"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

// Limits on a profile, in characters.
const (
	MaxName = 50
	MaxBio  = 500
)

// Themes lists the looks. The first follows the device, and is the default.
var Themes = []string{"system", "light", "dark"}

// Settings is new values for an account. A nil field stays as it was.
type Settings struct {
	Name      *string `json:"name"`
	Bio       *string `json:"bio"`
	Timezone  *string `json:"timezone"`
	DayStart  *int    `json:"day_start"`
	WeekStart *int    `json:"week_start"` // 0 is Sunday
	Language  *string `json:"language"`
	Theme     *string `json:"theme"`
}

// Check tidies the text and refuses what is out of bounds.
func (c Settings) Check() error {
	return cmp.Or(
		text.Line("name", c.Name, MaxName),
		text.Required("name", c.Name),
		text.Block("bio", c.Bio, MaxBio),
		checkTimezone(c.Timezone),
		fault.Range("day_start", c.DayStart, 0, 23),
		fault.Range("week_start", c.WeekStart, int(time.Sunday), int(time.Saturday)),
		checkLanguage(c.Language),
		fault.OneOf("theme", c.Theme, Themes),
	)
}

// With returns the viewer as they will count days under checked settings.
func (v Viewer) With(c Settings) Viewer {
	v.Timezone, v.DayStart = *cmp.Or(c.Timezone, &v.Timezone), *cmp.Or(c.DayStart, &v.DayStart)
	return v
}

// Update changes the viewer's settings.
func (s *Service) Update(ctx context.Context, viewer Viewer, change Settings) error {
	defer s.Changed(ctx, viewer.ID)
	return change.Apply(ctx, s.db, viewer.ID)
}

// Apply is Update within a transaction. Call Service.Changed after the commit.
func (c Settings) Apply(ctx context.Context, db postgres.DB, id int64) error {
	if err := c.Check(); err != nil {
		return err
	}
	return updateSettings(ctx, db, id, c)
}

// SetAvatar gives the viewer a stored picture. An empty name takes it away.
func (s *Service) SetAvatar(ctx context.Context, viewer Viewer, name string) error {
	defer s.Changed(ctx, viewer.ID)
	return SetAvatar(ctx, s.db, viewer.ID, name)
}

// SetAvatar is Service.SetAvatar within a transaction. Call Service.Changed after the commit.
func SetAvatar(ctx context.Context, db postgres.DB, id int64, name string) error {
	return updateAvatar(ctx, db, id, name)
}

// Profile is what an account shows of itself.
type Profile struct {
	Author
	Bio       string
	CreatedAt time.Time
}

// Profile returns an account that the viewer may see.
func (s *Service) Profile(ctx context.Context, viewer Viewer, username string) (Profile, error) {
	return selectProfile(ctx, s.db, viewer.ID, UsernameKey(username))
}
