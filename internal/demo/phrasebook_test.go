package demo

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/record"
)

func TestEveryLanguageCoversEveryCategoryWithTextThatCouldBeSaved(t *testing.T) {
	t.Parallel()
	books, err := loadPhrasebooks()
	require.NoError(t, err)
	for _, book := range books {
		for _, sticker := range record.Stickers {
			assert.NotEmpty(t, book.Moods[sticker])
		}
		var categories []hobby.Category
		for _, topic := range book.Topics {
			categories = append(categories, topic.Category)
			seen := map[string]bool{}
			for n := range 12 {
				activity, note := topic.line(n)
				require.NoError(t, record.Change{Note: &note, Activity: &activity}.Check())
				assert.False(t, seen[note], note)
				seen[note] = true
			}
		}
		assert.ElementsMatch(t, hobby.Categories, slices.Compact(categories))
		assert.NotEmpty(t, book.Comments)
		assert.NotEmpty(t, book.Replies)
	}
}
