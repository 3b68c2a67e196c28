package archive

import (
	"time"

	"pastime/internal/account"
	"pastime/internal/challenge"
	"pastime/internal/hobby"
	"pastime/internal/notification"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/progress"
	"pastime/internal/push"
	"pastime/internal/reaction"
	"pastime/internal/record"
)

// Version is the format that exports are written in. Every earlier one must stay readable.
// A new field that a reader can do without needs no new version.
const Version = 2

// Document is pastime.json. Other trackers' files are put in this form too, before they are imported.
type Document struct {
	Version    int              `json:"version"`
	ExportedAt time.Time        `json:"exported_at"`
	Username   string           `json:"username"`
	Email      string           `json:"email"`
	NewEmail   string           `json:"unconfirmed_email,omitempty"`
	Settings   account.Settings `json:"settings"`
	hobby.Past
	Muted       []notification.Kind `json:"muted_notifications"`
	Push        *push.Preferences   `json:"push,omitempty"`
	WaysIn      []WayIn             `json:"ways_in,omitempty"`     // never imported: each works only where it was made
	Connections []Connection        `json:"connections,omitempty"` // never imported, for the same reason
	SendsNotes  bool                `json:"coach_reads_notes"`     // never imported: it was given for another site's model
	Avatar      *Picture            `json:"avatar"`
	Clubs       []Club              `json:"clubs,omitempty"` // never imported
	Cards       []challenge.Kept    `json:"challenge_cards,omitempty"`
	Hobbies     []Hobby             `json:"hobbies"`
	Reactions   []Reaction          `json:"reactions"`
	Comments    []Comment           `json:"comments"`
	Follows     []Person            `json:"follows"`
	Blocks      []Person            `json:"blocks"`
	Bookmarks   []Bookmark          `json:"bookmarks"`
}

// WayIn is a passkey or a login at a provider, without what would identify it.
type WayIn struct {
	Kind      string    `json:"kind"` // "passkey" or "provider"
	Name      string    `json:"name"`
	At        string    `json:"at"` // the passkey's host, or the provider's address
	CreatedAt time.Time `json:"created_at"`
}

// Connection is a token, the calendar feed or a webhook, without its secret.
type Connection struct {
	Kind      string    `json:"kind"`              // "token", "calendar" or "webhook"
	Name      string    `json:"name,omitempty"`    // a token's, or a webhook's host
	Setting   string    `json:"setting,omitempty"` // a token's scope, or a webhook's format
	Events    []string  `json:"events,omitempty"`
	CreatedAt time.Time `json:"created_at"`
}

// Club is a club that the person is in, or has asked to join.
type Club struct {
	ID      int64     `json:"id"` // on the site that was left
	Name    string    `json:"name"`
	Role    string    `json:"role"` // "organiser", "member" or "asked"
	Muted   bool      `json:"muted"`
	Since   time.Time `json:"since"`
	Hobbies []string  `json:"hobbies"` // that are linked to it

	// Only an organiser has these.
	Description string      `json:"description,omitempty"`
	Notice      string      `json:"notice,omitempty"`
	Challenges  []Challenge `json:"challenges,omitempty"`
}

// Challenge is a challenge of a club that the person organises.
type Challenge struct {
	Name string `json:"name"`
	day.Range
	Measure challenge.Measure `json:"measure"`
	Goal    amount.Amount     `json:"goal"`
	Unit    string            `json:"unit"`
	Prompts []string          `json:"prompts"`
}

// Hobby is a hobby with all that belongs to it.
type Hobby struct {
	Name           string           `json:"name"`
	Category       hobby.Category   `json:"category"`
	Colour         hobby.Colour     `json:"colour"`
	Character      hobby.Character  `json:"character,omitempty"`
	Level          hobby.Level      `json:"level,omitempty"`
	Purpose        string           `json:"purpose"`
	Minutes        int              `json:"minutes"`
	GoalDays       int              `json:"goal_days"`
	Unit           string           `json:"unit"`
	WeeklyAmount   amount.Amount    `json:"weekly_amount"`
	Audience       hobby.Audience   `json:"audience"`
	Archived       bool             `json:"archived"`
	CreatedAt      time.Time        `json:"created_at"`
	Reminder       *int             `json:"reminder_hour"`
	ReminderMinute int              `json:"reminder_minute,omitempty"`
	Timer          *Timer           `json:"timer,omitempty"`
	PastGoals      []hobby.PastGoal `json:"past_goals,omitempty"`
	Bests          []Best           `json:"best_streaks,omitempty"`
	Celebrated     int              `json:"celebrated,omitempty"` // the latest milestone that has had its moment
	Declined       []string         `json:"declined_ideas,omitempty"`
	Targets        []hobby.Target   `json:"targets"`
	Pauses         []day.Range      `json:"pauses"`
	Activities     []string         `json:"activities"`
	Records        []Record         `json:"records"` // oldest first
}

// Timer is a timer that was running.
type Timer struct {
	StartedAt time.Time `json:"started_at"`
	Day       day.Date  `json:"day"`
}

// Best is a best streak. Version 1 has Weekly in place of its span.
type Best struct {
	progress.Run
	Weekly bool `json:"weekly,omitempty"`
}

// Record is a day of a hobby.
type Record struct {
	Day       day.Date        `json:"day"`
	Note      string          `json:"note"`
	Activity  string          `json:"activity"`
	Sticker   record.Sticker  `json:"sticker"`
	Minutes   int             `json:"minutes"`
	Amount    amount.Amount   `json:"amount,omitempty"`
	Audience  hobby.Audience  `json:"audience"`
	CreatedAt time.Time       `json:"created_at"`
	Assumed   bool            `json:"sticker_assumed,omitempty"` // nobody chose the sticker
	Hidden    bool            `json:"hidden,omitempty"`          // by a moderator
	SharedAt  *time.Time      `json:"shared_at,omitempty"`       // if that was later than it was written
	Widest    *hobby.Audience `json:"widest_audience,omitempty"` // if it was once wider than it is
	Clubs     []int64         `json:"clubs,omitempty"`           // the ids of those that it is shared with
	Photos    []Picture       `json:"photos,omitempty"`
}

// Picture names two files of the zip.
type Picture struct {
	File  string `json:"file"`
	Thumb string `json:"thumb"`
	Alt   string `json:"alt"`
}

// Reaction is a cheer that the person gave.
type Reaction struct {
	Record    int64         `json:"record"` // its id on the site that was left
	Kind      reaction.Kind `json:"kind"`
	CreatedAt time.Time     `json:"created_at"`
}

// Comment is something that the person wrote under a record.
type Comment struct {
	Record    int64     `json:"record"`
	Body      string    `json:"body"`
	Hidden    bool      `json:"hidden,omitempty"` // by a moderator
	CreatedAt time.Time `json:"created_at"`
}

// Person is someone whom the person follows or blocks.
type Person struct {
	Username  string    `json:"username"`
	CreatedAt time.Time `json:"created_at"`
}

// Bookmark is a record that the person kept.
type Bookmark struct {
	Record    int64     `json:"record"`
	CreatedAt time.Time `json:"created_at"`
}

// pictures lists the avatar and every photo.
func (d *Document) pictures() (all []*Picture) {
	if d.Avatar != nil {
		all = append(all, d.Avatar)
	}
	for _, h := range d.Hobbies {
		for _, r := range h.Records {
			for i := range r.Photos {
				all = append(all, &r.Photos[i])
			}
		}
	}
	return all
}
