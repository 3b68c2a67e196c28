package text_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/text"
)

func TestTextIsTidiedBeforeItsCharactersAreCounted(t *testing.T) {
	t.Parallel()
	block, line := " 가\r\n나\r다\n", "\t가 \u3000나\r\n다 "
	require.NoError(t, text.Block("note", &block, 5))
	require.NoError(t, text.Line("name", &line, 5))
	require.Equal(t, "가\n나\n다", block)
	require.Equal(t, "가 나 다", line)
}

func TestTextThatIsTooLongOrUnstorableIsRefused(t *testing.T) {
	t.Parallel()
	for typed, want := range map[string]error{
		"가나다라":  fault.Limit("note", "error.too_long", 3),
		"a\x00": fault.Field("note", "error.not_text"),
		"a\xff": fault.Field("note", "error.not_text"),
	} {
		require.Equal(t, want, text.Block("note", new(typed), 3))
		require.Equal(t, want, text.Line("note", new(typed), 3))
	}
}

func TestAFieldThatWasLeftOutPassesButAnEmptyOneIsRequired(t *testing.T) {
	t.Parallel()
	require.NoError(t, text.Line("name", nil, 0))
	require.NoError(t, text.Required("name", nil))
	require.Equal(t, fault.Field("name", "error.required"), text.Required("name", new("")))
}

func TestMendReplacesOnlyWhatCannotBeStored(t *testing.T) {
	t.Parallel()
	require.Equal(t, "가\uFFFD나\uFFFD\n", text.Mend("가\x00나\xff\n"))
}

func TestAnExcerptEndsBetweenCharactersAndSaysIfThereIsMore(t *testing.T) {
	t.Parallel()
	for whole, want := range map[string]string{"": "", "가나다": "가나다", "가나다라": "가나다…", "가나 다": "가나…"} {
		require.Equal(t, want, text.Excerpt(whole, 3))
	}
}
