package settings

import (
	"errors"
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
	choices.Names, choices.Into = byHobby(form, archive.NameField("")), byHobby(form, archive.MergeField(""))
	return choices, refusal
}

// byHobby returns the fields that are a prefix and a hobby's name, and are filled in.
func byHobby(form url.Values, prefix string) map[string]string {
	values := map[string]string{}
	for field := range form {
		if name, ok := strings.CutPrefix(field, prefix); ok && text.Storable(field+form.Get(field)) && form.Get(field) != "" {
			values[name] = form.Get(field)
		}
	}
	return values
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
