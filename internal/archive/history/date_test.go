package history_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/internal/archive/history"
)

func dated(dates ...string) string {
	return "date;hobby\n" + strings.Join(dates, ";Run\n") + ";Run\n"
}

func TestDatesWithOneMeaningNeedNoQuestion(t *testing.T) {
	for _, date := range []string{
		"2026-3-4", "2026/03/04", "2026. 3. 4.", "2026년 3월 4일 수요일", "26년 3월 4일", "2026年3月4日", "2026-03-04 (수)", "20260304",
		"4 Mar 2026", "4-Mar-26", "March 4th, 2026", "Wednesday, 4 March 2026", "2026 Mar 4", "46085", "46085.75", "２０２６－０３－０４",
		"2026-03-04T23:30:00.000-08:00", "2026-03-04T00:10:00Z", "2026-03-04 1:05 PM", "2026. 3. 4. 오후 1:05:00",
	} {
		t.Run(date, func(t *testing.T) {
			assert.Equal(t, []string{"Run 2026-03-04||0|"}, days(read(t, dated(date))))
		})
	}
}

func TestWhatIsNoDateIsRefused(t *testing.T) {
	for _, date := range []string{"2026", "March 2026", "10:30:15", "13/13/2026", "4 Foo 2026", "2026-03-04 to 2026-03-05", "####"} {
		assert.Equal(t, "history.bad_date", refused(t, dated(date)).ID, date)
	}
}

func TestOneDateCanSettleTheOrderOfAll(t *testing.T) {
	want := []string{"Run 2026-03-04||0|", "Run 2026-03-14||0|"}
	assert.Equal(t, want, days(read(t, dated("04.03.2026", "14.03.2026"))))
	assert.Equal(t, want, days(read(t, dated("3/4/26", "3/14/26"))))
	assert.Equal(t, []string{"Run 2026-03-03||0|"}, days(read(t, dated("3/3/2026"))))
}

func TestAnOpenOrderIsAskedAbout(t *testing.T) {
	file := dated("3/3/2026", "03/04/2026", "2026-05-20")
	question := asked(t, file)
	assert.Equal(t, history.AboutDateOrder, question.Topic)
	assert.Equal(t, history.Args{File: "mine.csv", Line: 3, Value: "03/04/2026"}, question.Args)
	assert.Equal(t, []history.Choice{
		{Value: "dmy", Label: "history.order_dmy", Example: "2026-04-03"},
		{Value: "mdy", Label: "history.order_mdy", Example: "2026-03-04"},
	}, question.Choices)
	assert.Contains(t, days(answered(t, file, history.Answers{DateOrder: history.DayFirst})), "Run 2026-04-03||0|")
	assert.Contains(t, days(answered(t, file, history.Answers{DateOrder: history.MonthFirst})), "Run 2026-03-04||0|")
}

func TestAShortYearMayComeFirst(t *testing.T) {
	choices := asked(t, dated("26.03.14")).Choices
	assert.Equal(t, []history.Choice{
		{Value: "dmy", Label: "history.order_dmy", Example: "2014-03-26"},
		{Value: "ymd", Label: "history.order_ymd", Example: "2026-03-14"},
	}, choices)
}

func TestDatesAgainstTheOrderAreRefused(t *testing.T) {
	assert.Equal(t, "history.mixed_order", refused(t, dated("14/03/2026", "03/15/2026")).ID)
	_, err := try(dated("14/03/2026"), history.Answers{DateOrder: history.MonthFirst})
	assert.Equal(t, "history.wrong_order", faultIn(t, err).ID)
}

func TestARunOfDaysIsNotTakenForARunOfYears(t *testing.T) {
	week := strings.Fields("13/03/26 14/03/26 15/03/26 16/03/26 17/03/26 18/03/26 19/03/26")
	assert.Equal(t, "Run 03-13 03-14 03-15 03-16 03-17 03-18 03-19", summary(read(t, dated(week...))))
	assert.Equal(t, []string{"dmy", "ymd"}, offered(asked(t, dated(week[:3]...))))
}
