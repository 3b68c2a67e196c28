package app

import (
	"slices"

	"pastime/web/about"
	"pastime/web/admin"
	"pastime/web/api"
	"pastime/web/clubs"
	"pastime/web/connections"
	"pastime/web/discover"
	"pastime/web/hobbies"
	"pastime/web/notifications"
	"pastime/web/offline"
	"pastime/web/people"
	"pastime/web/records"
	"pastime/web/request"
	"pastime/web/review"
	"pastime/web/settings"
	"pastime/web/share"
	"pastime/web/signin"
)

// area is a part of the site, holding the services that its handlers use.
type area interface{ Routes() []request.Route }

// routes returns every page and action.
func (a *App) routes() (all []request.Route) {
	for _, one := range slices.Concat(a.areas(), a.adminAreas()) {
		all = append(all, one.Routes()...)
	}
	return all
}

func (a *App) areas() []area {
	feeds := &discover.Handlers{Feed: a.Feed, Search: a.Search}
	return []area{
		feeds,
		&hobbies.Handlers{
			Accounts: a.Accounts, Hobbies: a.Hobbies, Records: a.Records, Progress: a.Progress, Cards: a.Cards, Stats: a.Stats,
			Reviews: a.Reviews, Feed: a.Feed, Coach: a.Coach, Reminders: a.Reminders, Push: a.Push,
			Clubs: a.Clubs, Challenges: a.Challenges, Relations: a.Relations,
			Welcome: feeds.Welcome, IdeaTurns: hobbies.NewIdeaTurns(a.Config.RateLimits == "on"),
		},
		&records.Handlers{
			Records: a.Records, Cards: a.Cards, Hobbies: a.Hobbies, Progress: a.Progress, Photos: a.Photos,
			Comments: a.Comments, Reactions: a.Reactions, Bookmarks: a.Bookmarks, Clubs: a.Clubs, Challenges: a.Challenges,
		},
		&offline.Handlers{Hobbies: a.Hobbies, Records: a.Records, Clubs: a.Clubs},
		&clubs.Handlers{Clubs: a.Clubs, Challenges: a.Challenges, Hobbies: a.Hobbies, Feed: a.Feed, Auth: a.Auth, ByInvitation: a.Config.Signup == "invite"},
		&review.Handlers{Reviews: a.Reviews},
		&share.Handlers{Accounts: a.Accounts, Hobbies: a.Hobbies, Cards: a.Cards, Progress: a.Progress, Reviews: a.Reviews, Photos: a.Photos},
		&people.Handlers{
			Accounts: a.Accounts, Relations: a.Relations, Hobbies: a.Hobbies, Progress: a.Progress, Cards: a.Cards, Photos: a.Photos,
			Reports: a.Reports, Comments: a.Comments, Challenges: a.Challenges,
		},
		&notifications.Handlers{
			Notifications: a.Notifications, Push: a.Push, Reminders: a.Reminders, Accounts: a.Accounts, Sessions: a.Sessions, CanMail: a.Mail.Configured(),
		},
		&signin.Handlers{Auth: a.Auth, Accounts: a.Accounts},
		&settings.Handlers{Accounts: a.Accounts, Settings: a.Settings, Auth: a.Auth, Quota: a.Quota, Archive: a.Archive},
		&connections.Handlers{Tokens: a.Tokens, Calendars: a.Calendars, Webhooks: a.Webhooks},
		&about.Handlers{About: a.About},
		&api.Handlers{
			Accounts: a.Accounts, Hobbies: a.Hobbies, Records: a.Records, Cards: a.Cards, Photos: a.Photos, Progress: a.Progress, Stats: a.Stats,
			Feed: a.Feed, Reactions: a.Reactions, Comments: a.Comments, Clubs: a.Clubs, Challenges: a.Challenges, URL: a.Config.URL,
		},
	}
}

func (a *App) adminAreas() []area {
	calendar := a.Config.Calendar()
	return []area{
		&admin.Start{Admin: a.Admin, About: a.About, Doctor: a.Doctor(), Signup: a.Config.Signup, CanMail: a.Mail.Configured()},
		&admin.Ranking{Admin: a.Admin, Ranking: a.Ranking, Checks: a.RankingChecks, Cards: a.Cards, Views: a.Views, Calendar: calendar},
		&admin.Discovery{Admin: a.Admin, Keywords: a.Keywords, Search: a.Search, Views: a.Views, Cards: a.Cards, Calendar: calendar},
		&admin.Reports{Admin: a.Admin, Reports: a.Reports},
		&admin.Public{Accounts: a.Accounts, Cards: a.Cards, Comments: a.Comments, Photos: a.Photos},
		&admin.Accounts{Admin: a.Admin},
		&admin.Clubs{Admin: a.Admin, Clubs: a.Clubs, ByInvitation: a.Config.Signup == "invite"},
		&admin.Operations{Admin: a.Admin, Jobs: a.Jobs, Coach: a.Coach, Doctor: a.Doctor()},
	}
}
