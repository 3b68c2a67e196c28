package demo

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/day"
	"pastime/internal/platform/drawing"
	"pastime/internal/platform/postgres"
	"pastime/internal/record"
	"pastime/internal/storage"
)

// A scene has blanks for its sky's colour, for one more colour, and for where its sun stands.
//
//go:embed scenes/*.svg
var sceneFiles embed.FS

var scenes = map[hobby.Category][]string{
	"exercise": {"hills", "town"}, "outdoors": {"hills"}, "photography": {"town", "hills"}, "drawing": {"still-life", "plant"},
	"cooking": {"bowl"}, "gardening": {"plant"}, "reading": {"books"},
}

var (
	skies   = []string{"#dcebf3", "#f8e3d3", "#ece4fa", "#e3f1e4", "#fdf0cd"}
	colours = []string{"#7fa9a0", "#d9714f", "#9c86d4", "#5f9fd0"}
)

// How many records get a picture: of the best loved, and of the admin's latest.
const lovedPictures, adminPictures = 10, 6

// AddPictures gives a few records of a seeded site a drawn picture. They go through the services, as an upload does.
func AddPictures(ctx context.Context, db *postgres.Pool, accounts *account.Service, records *record.Service) error {
	type chosen struct {
		Account, Hobby int64
		Day            day.Date
		Category       hobby.Category
	}
	all, err := postgres.Rows[chosen](ctx, db, `
		WITH drawable AS NOT MATERIALIZED (SELECT r.*, h.category FROM records r JOIN hobbies h ON h.id = r.hobby_id WHERE h.category = ANY($1))
		(SELECT account_id, hobby_id, day, category FROM drawable JOIN ranking_scores ON record_id = id WHERE account_id <> $2 ORDER BY score DESC, id LIMIT $3)
		UNION ALL (SELECT account_id, hobby_id, day, category FROM drawable WHERE account_id = $2 AND id % 2 = 0 ORDER BY id DESC LIMIT $4)`,
		slices.Collect(maps.Keys(scenes)), idAt(admin), lovedPictures, adminPictures)
	if err != nil {
		return fmt.Errorf("choose the demo's pictures: %w", err)
	}
	books, err := loadPhrasebooks()
	if err != nil {
		return err
	}
	for i, r := range all {
		author, err := accounts.Viewer(ctx, r.Account)
		if err != nil {
			return err
		}
		picture, err := drawScene(r.Category, i)
		if err != nil {
			return err
		}
		upload := photo.Upload{ReadSeeker: bytes.NewReader(picture), Alt: books[slices.Index(account.Languages, author.Language)].Picture}
		if _, err := records.Save(ctx, author, r.Hobby, r.Day, record.Change{}, upload); err != nil && !storage.Refused(err) {
			return err
		}
	}
	return nil
}

// drawScene returns the nth picture of a category, as a PNG.
func drawScene(c hobby.Category, n int) ([]byte, error) {
	svg, err := sceneFiles.ReadFile("scenes/" + scenes[c][n%len(scenes[c])] + ".svg")
	if err != nil {
		return nil, err
	}
	blanks := strings.NewReplacer("{sky}", skies[n%len(skies)], "{a}", colours[n%len(colours)], "{x}", strconv.Itoa(560+n%3*70))
	return drawing.PNG(strings.NewReader(blanks.Replace(string(svg))))
}
