package connections

import (
	"pastime/internal/account"
	"pastime/internal/webhook"
	"pastime/views/messages"
	"pastime/views/ui"
)

// Wording says an event in one sentence that stands by itself.
func Wording(owner account.Viewer, e webhook.Event) webhook.Wording {
	words, d := messages.In(owner.Language), e.Data
	args := messages.Args{Name: d.Hobby.Name, N: d.Stickers}
	switch e.Type {
	case webhook.Recorded:
		effort := words.Effort(d.Record.Amount, d.Hobby.Unit, d.Record.Minutes)
		return webhook.Wording{Text: ui.Dotted(words.With("reward.title", args), effort), Path: ui.RecordPath(d.Record.ID)}
	case webhook.Milestone:
		return webhook.Wording{Text: words.With(ui.Either(d.Stickers == 1, "moment.first", "moment.title"), args), Path: ui.HobbyPath(d.Hobby.ID)}
	case webhook.Reminder:
		return webhook.Wording{Text: words.With("notification.reminder", messages.Args{Value: d.Hobby.Name}), Path: ui.HobbyPath(d.Hobby.ID)}
	}
	return webhook.Wording{Text: words.T("webhook.test_text"), Path: ui.WebhooksPath}
}
