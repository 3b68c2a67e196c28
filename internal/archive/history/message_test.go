package history_test

import (
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"text/template"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/account"
	"pastime/internal/archive/history"
)

var messageID = regexp.MustCompile(`"(history\.[\w-]*[a-z0-9])"`)

func idsIn(t *testing.T, file string, ids map[string]bool) (content string) {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, match := range messageID.FindAllStringSubmatch(string(data), -1) {
		ids[match[1]] = true
	}
	return string(data)
}

func label[T ~string](ids map[string]bool, prefix string, values ...T) {
	for _, value := range values {
		ids["history."+prefix+string(value)] = true
	}
}

func TestEachLanguageHasExactlyTheMessagesInUse(t *testing.T) {
	used := map[string]bool{}
	sources, err := filepath.Glob("*.go")
	require.NoError(t, err)
	for _, source := range sources {
		if !strings.HasSuffix(source, "_test.go") {
			idsIn(t, source, used)
		}
	}
	label(used, "encoding_", history.Encodings...)
	label(used, "order_", history.DateOrders[:]...)
	label(used, "means_", history.Meanings...)
	label(used, "inverse_", history.Done, history.Missed)
	label(used, "clock_", history.Clocks...)
	label(used, "decimal_", history.Decimals...)
	label(used, "use_as_", history.Uses...)
	for _, language := range account.Languages {
		defined := map[string]bool{}
		catalogue := idsIn(t, filepath.Join("../../../views/messages", language, "history.toml"), defined)
		assert.Equal(t, slices.Sorted(maps.Keys(used)), slices.Sorted(maps.Keys(defined)), language)

		blanks, err := template.New(language).Parse(catalogue)
		require.NoError(t, err)
		assert.NoError(t, blanks.Execute(io.Discard, history.Args{}), "a message mentions what Args lacks")
	}
}
