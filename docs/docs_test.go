package docs_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func pages(t *testing.T, pattern string) []string {
	t.Helper()
	found, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, found)
	return found
}

var (
	localLink   = regexp.MustCompile(`\]\(([^):#]*)(?:#([^)]+))?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

func anchors(page string) (all []string) {
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		all = append(all, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(match[1]), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	t.Parallel()
	for _, page := range append(pages(t, "*/*.md"), pages(t, "../*.md")...) {
		for _, link := range localLink.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(page), link[1])
			}
			if assert.FileExists(t, target, page) && link[2] != "" {
				assert.Contains(t, anchors(read(t, target)), link[2], page)
			}
		}
	}
}

func TestTheReadmeListsEveryPage(t *testing.T) {
	t.Parallel()
	readme := read(t, "../README.md")
	for _, page := range pages(t, "*/*.md") {
		assert.Contains(t, readme, "(docs/"+page+")")
	}
}

func TestAUsersPagesDoNotNameTheMachinery(t *testing.T) {
	t.Parallel()
	machinery := regexp.MustCompile(`SQL|Redis|\bjobs?\b|visible_|internal/|\.go\b`)
	for _, page := range pages(t, "user/*.md") {
		assert.Empty(t, machinery.FindAllString(read(t, page), -1), page)
	}
}
