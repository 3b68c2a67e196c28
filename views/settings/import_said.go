package settings

import (
	"maps"
	"net/url"
	"slices"
	"strings"

	"pastime/internal/archive"
	"pastime/internal/archive/history"
)

// ImportAnswers returns a form's answers about how a file is read, in an order of their own.
func ImportAnswers(form url.Values) url.Values {
	answers := url.Values{}
	for _, topic := range history.Topics {
		for _, answer := range slices.Sorted(slices.Values(form[string(topic)])) {
			if strings.TrimSpace(answer) != "" {
				answers.Add(string(topic), answer)
			}
		}
	}
	return answers
}

// ImportSaid returns all that a person has said in a preview, to be carried to the next.
func ImportSaid(form url.Values) url.Values {
	said := aboutHobbies(form)
	maps.Copy(said, ImportAnswers(form))
	return said
}

// aboutHobbies returns what a form leaves out, renames and merges.
func aboutHobbies(form url.Values) url.Values {
	said := url.Values{}
	for field, values := range form {
		if field == "skip" || form.Get(field) != "" && (strings.HasPrefix(field, archive.NameField("")) || strings.HasPrefix(field, archive.MergeField(""))) {
			said[field] = values
		}
	}
	return said
}

// seen returns the answers that a preview's controls send if they are left alone.
func seen(reading archive.Reading) string {
	form := url.Values{}
	for _, q := range reading.Settled {
		form.Add(string(q.Field()), q.Answer)
	}
	for _, c := range reading.Columns {
		if c.Said {
			form.Add(string(history.AboutColumn), c.Answer(c.Use))
		}
	}
	return ImportAnswers(form).Encode()
}
