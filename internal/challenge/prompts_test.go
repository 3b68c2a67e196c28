package challenge

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPastedListGivesEachDayItsPrompt(t *testing.T) {
	for pasted, want := range map[string][]string{
		"":                                             nil,
		"Doors\r\n Roofs \r\n\r\n":                     {"Doors", "Roofs"},
		"Doors\n\nRoofs":                               {"Doors", "", "Roofs"},
		"- Doors\n-\n• Roofs":                          {"Doors", "", "Roofs"},
		"1. Doors\n\n2) Roofs\n\n4.Trees":              {"Doors", "Roofs", "", "Trees"},
		"Day 1: Doors\nday 2 - Roofs\n(3) Trees":       {"Doors", "Roofs", "Trees"},
		"1일차 문\n2일째: 지붕\n3.나무":                         {"문", "지붕", "나무"},
		"Day 1\nDoors\n\nDay 3\nTrees":                 {"Doors", "", "Trees"},
		"1일: 문\n2일: 1일 1그림":                            {"문", "1일 1그림"},
		"•Doors\n- [ ] Roofs":                          {"Doors", "Roofs"},
		"1.문\n2.\"지붕\"":                                {"문", `"지붕"`},
		"10 push-ups\n20 push-ups\n3 markers\n2 decks": {"10 push-ups", "20 push-ups", "3 markers", "2 decks"},
		"1. 1 apple\n2. 2 apples":                      {"1 apple", "2 apples"},
		"1\tDoors\n3\tRoofs":                           {"Doors", "", "Roofs"},
		"1.5 km\n10:30 light\n3 apples":                {"1.5 km", "10:30 light", "3 apples"},
		"D20 dice\nDaylight\n2-point perspective":      {"D20 dice", "Daylight", "2-point perspective"},
		"2. 1. place\n3. - and +":                      {"", "1. place", "- and +"},
	} {
		prompts, err := readPrompts(pasted)
		require.NoError(t, err, pasted)
		assert.Equal(t, want, prompts, pasted)
		again, err := readPrompts(writePrompts(prompts))
		require.NoError(t, err, pasted)
		assert.Equal(t, want, again, "%q, as its form shows it", pasted)
	}
}

func TestAListThatCanBeReadTwoWaysOrIsTooLongIsRefused(t *testing.T) {
	for pasted, want := range map[string]string{
		"Doors\n\nRoofs\n\nTrees":          "challenge.double_spaced",
		"2. Doors\n2. Roofs":               "challenge.prompt_out_of_order",
		"October\n1. Doors":                "challenge.prompt_unnumbered",
		"Cup\nDay 7 of my life\nDoor":      "challenge.prompt_unnumbered",
		"1. Doors 2. Roofs 3. Trees":       "challenge.prompt_of_several",
		"1. Doors\t17. Roofs":              "challenge.prompt_of_several",
		"Day 1: Doors Day 2: Roofs":        "challenge.prompt_of_several",
		"1. Doors 16.Roofs":                "challenge.prompt_of_several",
		"Day 1-3: Hands\nDay 4-6: Feet":    "challenge.prompt_of_several",
		"Jan 1: Doors\nJanuary 3rd: Trees": "challenge.unclear_days",
		"10월 1일 문\n10월 3일 나무":              "challenge.unclear_days",
		"1 Doors\n3 Trees":                 "challenge.unclear_days",
		"367. Doors":                       "challenge.prompt_too_late",
		strings.Repeat("w", MaxPrompt+1):   "challenge.prompt_too_long",
	} {
		_, err := readPrompts(pasted)
		assert.EqualError(t, err, "prompts: "+want)
	}
}
