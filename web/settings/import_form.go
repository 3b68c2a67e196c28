package settings

import (
	"cmp"
	"errors"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/archive"
	"pastime/internal/archive/history"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
	view "pastime/views/settings"
)

// importChoices reads all the answers that it can, and returns the first fault among the rest.
func importChoices(form url.Values) (choices archive.Choices, refusal error) {
	for _, topic := range history.Topics {
		for _, answer := range form[string(topic)] {
			if f, ok := errors.AsType[*fault.Error](choices.Answers.Set(topic, answer)); ok && refusal == nil {
				f.Field = ""
				refusal = f
			}
		}
	}
	choices.Names = map[string]string{}
	for field := range form {
		if name, ok := strings.CutPrefix(field, archive.NameField("")); ok && text.Storable(name) {
			choices.Names[name] = cmp.Or(choices.Names[name], form.Get(field))
		} else if name, ok := strings.CutPrefix(field, view.MergeField("")); ok && text.Storable(name) {
			choices.Names[name] = cmp.Or(form.Get(field), choices.Names[name])
		}
	}
	maps.DeleteFunc(choices.Names, func(_, name string) bool { return name == "" })
	return choices, refusal
}

// readPreviewForm returns the places of the ticked hobbies, and whether the answers differ from those that the page was drawn with.
// It notes the names of the unticked ones in the form, as another reading may put them in other places.
func readPreviewForm(form url.Values) (chosen []int, reread bool) {
	for _, value := range form["hobby"] {
		if place, err := strconv.Atoi(value); err == nil {
			chosen = append(chosen, place)
		}
	}
	for place, name := range form["shown"] {
		if !slices.Contains(chosen, place) {
			form.Add("skip", name)
		}
	}
	seen, err := url.ParseQuery(form.Get("seen"))
	if err != nil || !form.Has("seen") {
		return chosen, false
	}
	if sheet := string(history.AboutSheet); seen.Get(sheet) != form.Get(sheet) {
		form.Del(string(history.AboutFirstDate)) // It was the other sheet's.
	}
	return chosen, view.ImportAnswers(form).Encode() != view.ImportAnswers(seen).Encode()
}
