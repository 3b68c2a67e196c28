package ngram_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"golang.org/x/text/unicode/norm"

	"pastime/internal/platform/ngram"
)

func TestFoldIgnoresHowTextWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		"GUITAR":              "guitar",
		"Ｇｕｉｔａｒ":              "guitar",
		"Café  \n crème":      "cafe creme",
		"Straße":              "strasse",
		norm.NFD.String("기타"): "기타",
		"ㄱㅣㅌㅏ":                "기타",
		"ｶﾞ":                  "ガ",
		"❤️":                  "❤",
	} {
		assert.Equal(t, want, ngram.Fold(typed))
	}
}

func TestTheIndexHasTheGramsOfEverySubstring(t *testing.T) {
	text := []rune(ngram.Fold("기타를 연습했다, 100% a_b 🎸"))
	index := ngram.Index(string(text))
	for from := range text {
		for to := from + 1; to <= len(text); to++ {
			assert.Subset(t, index, ngram.Query(string(text[from:to])))
		}
	}
	assert.NotSubset(t, index, ngram.Query("타기"))
}
