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

var messageID = regexp.MustCompile(`"(history\.\w*[a-z0-9])"`)

func idsIn(t *testing.T, file string, ids map[string]bool) (content string) {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	for _, match := range messageID.FindAllStringSubmatch(string(data), -1) {
		ids[match[1]] = true
	}
	return string(data)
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
	for _, name := range history.Encodings {
		used["history.encoding_"+string(name)] = true
	}
	for _, order := range history.DateOrders {
		used["history.order_"+string(order)] = true
	}
	for _, language := range account.Languages {
		defined := map[string]bool{}
		catalogue := idsIn(t, filepath.Join("../../../views/messages", language, "history.toml"), defined)
		assert.Equal(t, slices.Sorted(maps.Keys(used)), slices.Sorted(maps.Keys(defined)), language)

		blanks, err := template.New(language).Parse(catalogue)
		require.NoError(t, err)
		assert.NoError(t, blanks.Execute(io.Discard, history.Args{}), "a message mentions what Args lacks")
	}
}
