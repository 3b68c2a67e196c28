package coach_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/stretchr/testify/require"
)

func TestEveryMessageThatTheCoachNamesExistsInBothLanguages(t *testing.T) {
	t.Parallel()
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	var named []string
	for _, file := range slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, match := range regexp.MustCompile(`"(coach\.\w+)"`).FindAllStringSubmatch(string(source), -1) {
			named = append(named, match[1])
		}
	}
	require.NotEmpty(t, named)
	for _, language := range []string{"en", "ko"} {
		var messages map[string]any
		_, err := toml.DecodeFile("../../views/messages/"+language+"/coach.toml", &messages)
		require.NoError(t, err)
		require.Subset(t, slices.Collect(maps.Keys(messages)), named, language)
	}
}
