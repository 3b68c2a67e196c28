package demo

import (
	"embed"
	"fmt"
	"slices"

	"github.com/BurntSushi/toml"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/record"
)

//go:embed phrases/*.toml
var phrases embed.FS

// phrasebook is what the speakers of one language are called and what they write.
type phrasebook struct {
	Language   string
	Zones      []string
	Nickname   string // a format for an adjective and an animal
	Picture    string // describes any of the drawn pictures
	Adjectives []string
	Animals    []string
	Moods      map[record.Sticker][]string // sentences that may end any note
	Comments   []string                    // that suit any record
	Replies    []string                    // from the record's author
	Topics     []topic
}

// topic is a kind of hobby.
type topic struct {
	Category   hobby.Category
	Names      []string
	Purpose    string
	Minutes    int
	Unit       string // empty if it has no amounts
	PerHour    int    // how many of the unit
	Activities []activity
}

type activity struct {
	Name  string
	Notes []string
}

func loadPhrasebooks() ([]*phrasebook, error) {
	var books []*phrasebook
	for _, language := range account.Languages {
		book := &phrasebook{Language: language}
		if _, err := toml.DecodeFS(phrases, "phrases/"+language+".toml", book); err != nil {
			return nil, fmt.Errorf("read the demo's phrases: %w", err)
		}
		books = append(books, book)
	}
	return books, nil
}

func (b *phrasebook) topic(category hobby.Category) *topic {
	return &b.Topics[slices.IndexFunc(b.Topics, func(t topic) bool { return t.Category == category })]
}

// line returns the topic's nth note with its activity. It uses every note before any comes again.
func (t *topic) line(n int) (activity, note string) {
	a := t.Activities[n%len(t.Activities)]
	return a.Name, a.Notes[n/len(t.Activities)%len(a.Notes)]
}
