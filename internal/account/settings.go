package account

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"pastime/internal/platform/edit"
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
	Suggested *bool   `json:"suggested"` // to other people, as someone to follow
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

// Fields returns settings that have every value, as their form shows them.
func (c Settings) Fields() edit.Fields {
	return edit.Fields{
		"name": *c.Name, "bio": *c.Bio, "timezone": *c.Timezone, "language": *c.Language, "theme": *c.Theme,
		"day_start": strconv.Itoa(*c.DayStart), "week_start": strconv.Itoa(*c.WeekStart), "suggested": strconv.FormatBool(*c.Suggested),
	}
}

// Since returns what the person changed in a checked form.
func (c Settings) Since(m *edit.Merge) Settings {
	return Settings{
		Name: edit.Field(m, "name", c.Name), Bio: edit.Field(m, "bio", c.Bio), Timezone: edit.Field(m, "timezone", c.Timezone),
		DayStart: edit.Field(m, "day_start", c.DayStart), WeekStart: edit.Field(m, "week_start", c.WeekStart),
		Language: edit.Field(m, "language", c.Language), Theme: edit.Field(m, "theme", c.Theme), Suggested: edit.Field(m, "suggested", c.Suggested),
	}
}

// With returns the viewer as they will count days and weeks under checked settings.
func (v Viewer) With(c Settings) Viewer {
	v.Timezone, v.DayStart = *cmp.Or(c.Timezone, &v.Timezone), *cmp.Or(c.DayStart, &v.DayStart)
	v.WeekStart = time.Weekday(*cmp.Or(c.WeekStart, new(int(v.WeekStart))))
	return v
}

// Settings returns all of the viewer's settings.
func (s *Service) Settings(ctx context.Context, viewer Viewer) (_ Settings, err error) {
	defer fault.Wrap(&err, "read settings")
	return selectSettings(ctx, s.db, viewer.ID, "")
}

// HoldSettings returns all of an account's settings, and keeps them from changing until tx ends.
func HoldSettings(ctx context.Context, tx *postgres.Tx, id int64) (Settings, error) {
	return selectSettings(ctx, tx, id, "FOR NO KEY UPDATE")
}

// SetSettings changes an account's settings.
func (s *Service) SetSettings(ctx context.Context, tx *postgres.Tx, id int64, c Settings) (err error) {
	defer fault.Wrap(&err, "store settings")
	if err := c.Check(); err != nil {
		return err
	}
	s.dropCopies(tx, id)
	if err := updateSettings(ctx, tx, id, c); err != nil || c.Name == nil {
		return err
	}
	if err := Index(ctx, tx, id); err != nil {
		return err
	}
	return s.events.Profile.Publish(ctx, tx, id)
}

// SetAvatar gives an account a stored picture. An empty name takes it away.
func (s *Service) SetAvatar(ctx context.Context, tx *postgres.Tx, id int64, name string) (err error) {
	defer fault.Wrap(&err, "set an avatar")
	s.dropCopies(tx, id)
	if err := updateAvatar(ctx, tx, id, name); err != nil {
		return err
	}
	return s.events.Profile.Publish(ctx, tx, id)
}

// Profile is what an account shows of itself.
type Profile struct {
	Author
	Bio       string
	CreatedAt time.Time
}

// Profile returns an account that the viewer may see.
func (s *Service) Profile(ctx context.Context, viewer Viewer, username string) (_ Profile, err error) {
	defer fault.Wrap(&err, "read a profile")
	return selectProfile(ctx, s.db, viewer.ID, UsernameKey(username))
}
