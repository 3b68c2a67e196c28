package history_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

func atMost(t *testing.T, period, limit, checkmarks string) string {
	t.Helper()
	return zipped(t, "Habits.csv", newLoop+"001,Tea,NUMERICAL,,,1,"+period+",,cups,AT_MOST,"+limit+",false\n",
		"001 Tea/Checkmarks.csv", "Date,Value,Notes\n"+checkmarks)
}

func TestAnAtMostDayCountsIfItIsWithinTheLimit(t *testing.T) {
	result := read(t, atMost(t, "1", "2.0", "2026-03-07,2001,party\n2026-03-06,2000,\n2026-03-05,SKIP,\n"+
		"2026-03-04,UNKNOWN,forgot\n2026-03-03,-1,\n2026-03-02,NO,easy\n2026-03-01,0,\n"))
	assert.Equal(t, []string{"Tea 2026-03-01||0|", "Tea 2026-03-02|easy|0|", "Tea 2026-03-06||0||2cups"}, days(result))
	assert.Equal(t, []day.Range{{First: day.New(2026, 3, 5), Last: day.New(2026, 3, 5)}}, result.Hobbies[0].Pauses)
	assert.Equal(t, []string{"over_limit Tea×1", "note Tea×2"}, leftOut(result))
}

func TestALimitIsReadHoweverItIsWritten(t *testing.T) {
	const checkmarks = "2026-03-02,1600,\n2026-03-01,1125,\n"
	for _, limit := range []string{"1.5", `"1,5"`, "۱٫۵", "१.५", "1.125", "1.5E0"} {
		assert.Equal(t, []string{"Tea 2026-03-01||0||1.125cups"}, days(read(t, atMost(t, "1", limit, checkmarks))), limit)
	}
	assert.Equal(t, []string{"Tea 2026-03-03||0|"}, days(read(t, atMost(t, "1", "0.0", checkmarks+"2026-03-03,NO,\n"))))
	for _, limit := range []string{"", "few", "-1", "1.500", `"1,500"`} {
		assert.Equal(t, "history.bad_limit", refused(t, atMost(t, "1", limit, checkmarks)).ID, limit)
	}
}

func TestAWeeklyLimitJudgesEachDayAsLoopsCalendarDoes(t *testing.T) {
	result := read(t, atMost(t, "7", "5.0", "2026-03-03,6000,\n2026-03-02,4000,\n2026-03-01,4000,\n"))
	assert.Equal(t, []string{"Tea 2026-03-01||0||4cups", "Tea 2026-03-02||0||4cups"}, days(result))
	assert.Equal(t, hobby.EveryDay, rhythm(result.Hobbies[0]))
	assert.Contains(t, leftOut(result), "limit_period Tea×1")
}

func TestOnlyAMeasuredHabitHasALimit(t *testing.T) {
	assert.Equal(t, onlyTheFirst, days(read(t, zipped(t, "Habits.csv", newLoop+"001,Run,YES_NO,,,1,1,,,AT_MOST,0.0,false\n",
		"001 Run/Checkmarks.csv", "2026-03-02,0\n2026-03-01,2\n"))))
}

func TestAnOlderLoopsKindOfHabitShowsInItsScores(t *testing.T) {
	export := func(checkmarks, oldestScore string) string {
		return zipped(t, "Habits.csv", middleLoop, "001/Checkmarks.csv", checkmarks,
			"001/Scores.csv", "2026-03-02,0.5000\n2026-03-01,"+oldestScore+"\n")
	}
	const checkmarks = "2026-03-02,9000\n2026-03-01,0\n"
	for _, score := range []string{"1.0000", "0,9481", "۱٫۰۰۰۰"} {
		result := read(t, export(checkmarks, score))
		assert.Equal(t, []string{"뜨개질 2026-03-01||0|"}, days(result), score)
		assert.Equal(t, []string{"limit_unknown 뜨개질×1"}, leftOut(result), score)
	}
	assert.Equal(t, "history.use_newer_loop", refused(t, export("2026-03-01,9000\n", "0.9481")).ID)

	result := read(t, export(checkmarks, "0.0000"))
	assert.Equal(t, []string{"뜨개질 2026-03-02||0||9"}, days(result))
	assert.Equal(t, []string{"kind_unknown 뜨개질×1"}, leftOut(result))
}

func TestAPartOfLoopsExportAsksForTheWhole(t *testing.T) {
	const root = "Date,Knit,\n2024-05-02,YES_AUTO,\n2024-05-01,YES_MANUAL,\n"
	two := oldLoop + "002,Run,,1,1,\n"
	for name, file := range map[string]string{
		"root":                 root,
		"old root":             "Date,Knit,Run,\n2024-05-01,2,1,\n",
		"a habit called Hobby": strings.Replace(root, "Knit", "Hobby", 1),
		"root scores":          "Date,Hobby,\n2024-05-01,0.0519,\n",
		"a habit's days":       named,
		"its old days":         numbered,
		"its amounts":          "Date,Value,Notes\n2024-05-01,5000,wet\n",
		"its scores":           "Date,Score\n2024-05-01,0.0519\n",
		"zipped and renamed":   zipped(t, "Checkmarks (1).csv", root),
		"no folders":           zipped(t, "Habits.csv", oldLoop, "Checkmarks.csv", root, "Scores.csv", "x"),
		"only scores":          zipped(t, "Habits.csv", oldLoop, "001/Scores.csv", "x"),
		"renamed folders":      zipped(t, "Habits.csv", oldLoop, "Knit/Checkmarks.csv", numbered),
		"only an empty folder": zipped(t, "Habits.csv", two, "002 Run/Checkmarks.csv", "", "Checkmarks.csv", root),
		"an emptied file":      zipped(t, "Habits.csv", oldLoop, "001/Checkmarks.csv", "", "Checkmarks.csv", root),
		"one folder of two":    zipped(t, "Habits.csv", two, "001/Checkmarks.csv", numbered, "Checkmarks.csv", "Date,Knit,Run,\n2024-05-01,2,5000,\n"),
		"no list":              zipped(t, "001/Checkmarks.csv", numbered, "001/Scores.csv", "x"),
	} {
		assert.Equal(t, "history.use_whole_loop_zip", refused(t, file).ID, name)
	}
}

func TestAHabitThatTheRootHasNoDaysForMayLackThem(t *testing.T) {
	for _, root := range []string{"Date,Knit,\n2024-05-01,2,\n", "Date,Knit, 2,Run,\n2024-05-01,2,-1,\n"} {
		assert.Len(t, days(read(t, zipped(t, "Habits.csv", oldLoop+"002,Run,,1,1,\n",
			"001/Checkmarks.csv", "2024-05-01,2\n", "Checkmarks.csv", root))), 1, root)
	}
}

func TestATargetToReachBecomesAWeeklyAmount(t *testing.T) {
	result := read(t, zipped(t, "Habits.csv", newLoop+"001,Tea,NUMERICAL,,,1,1,,,AT_MOST,2.0,false\n002,Run,NUMERICAL,,,1,1,,,AT_LEAST,5.0,false\n",
		"001/Checkmarks.csv", "2026-03-01,1000\n", "002/Checkmarks.csv", "2026-03-01,1000\n"))
	assert.Equal(t, []string{"weekly_aim Run×1"}, leftOut(result))
	assert.Zero(t, result.Hobbies[0].WeeklyAmount)
	assert.Equal(t, "35", result.Hobbies[1].WeeklyAmount.String())
}

func TestATableOfOnesOwnIsNotTakenForLoops(t *testing.T) {
	assert.Equal(t, []string{"2048 2026-03-01||0|"}, days(read(t, "Date,Hobby,\n2026-03-01,2048,\n")))
	assert.Equal(t, "Guitar 03-01; Run", summary(read(t, "Date,Guitar,Run\n2026-03-01,1,0\n")))
}
