package history

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// role is what a column's title promises about its cells.
type role int

const (
	otherRole   role = iota
	amountRole       // a 0 says that nothing was done
	doneRole         // they say whether the day was done
	statusRole       // they may, or may hold something else
	mentionRole      // the title only has a word for done, as "Task done" has, whose cells may still be text
	missedRole       // a yes says that it was not
	skippedRole      // a yes says that it was skipped
)

// doneWords mean done inside a longer title too. "Did" and "met" do not: "Did it rain?", "Met friends".
const doneWords = `done complete completed completion finished achieved accomplished attended practiced practised
	hecho completado realizado erledigt geschafft fait terminé feito concluído fatto completato gedaan выполнено сделано
	완료 수행 실천 달성 完了 完成`

// dayWords may stand beside one of the doneWords. With any other, the title may be about something else: "Book finished".
const dayWords = `task habit hobby activity workout exercise training practice session goal target day daily today
	is was has been it i did you at on date time rate percent y n yes 운동 연습 습관 취미 활동 과제 목표 오늘 여부`

var (
	roleTitles = map[role]string{
		doneRole: `done complete completed completion finished did didit dididoit didyoudoit goalmet targetmet goalreached
			check checked checkmark checkbox tick ticked success achieved attended practiced practised yes/no y/n o/x ox
			완료 수행 실천 실행 달성 성공 체크 출석 했음 했나요 했는지`,
		statusRole:  `status state result outcome value entrytype 상태 결과 여부`,
		amountRole:  `count amount quantity times reps repetitions progress 횟수 진행률`,
		missedRole:  `missed failed notdone incomplete cancelled canceled 미완료 실패 취소 결석`,
		skippedRole: `skip skipped 건너뜀 스킵`,
	}
	// titleExtras is what "Is done (Y/N)" and "완료 여부" add to the word.
	titleExtras = regexp.MustCompile(`^(is|was)|(today|여부|유무)?(\(.*\)|:)?$`)
	// titleWord finds the words of "Task done", "task_done" and "taskDone".
	titleWord = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\p{Lo}+`)
	negation  = regexp.MustCompile(`^(not|no|nicht|non|pas|não|не|미|안|못)$|미(완료|수행|실천|달성)|未完`)
)

func roleOf(title string) role {
	title = plainDigits(title)
	whole := strings.ReplaceAll(wordKey(title), "?", "")
	key := titleExtras.ReplaceAllString(whole, "")
	for r, titles := range roleTitles {
		if known := strings.Fields(titles); slices.Contains(known, key) || slices.Contains(known, whole) {
			return r
		}
	}
	switch first, size := utf8.DecodeRuneInString(key); {
	case size == len(key) && symbolVerdict(first) == saysTick:
		return doneRole
	case strings.HasSuffix(key, "status"), strings.HasSuffix(key, "상태"):
		return statusRole
	case slices.ContainsFunc(titleWords(title), meansDone) && !slices.ContainsFunc(titleWords(title), namesSomethingElse):
		return mentionRole
	}
	return otherRole
}

func titleWords(title string) []string {
	words := titleWord.FindAllString(title, -1)
	for i, word := range words {
		words[i] = wordKey(word)
	}
	return words
}

// meansDone looks inside a word only in scripts that write compounds without spaces or capitals, as in 달성률.
func meansDone(word string) bool {
	return slices.ContainsFunc(strings.Fields(doneWords), func(done string) bool {
		return word == done || strings.ToUpper(done) == done && strings.Contains(word, done)
	})
}

func namesSomethingElse(word string) bool {
	return !meansDone(word) && !negation.MatchString(word) && !slices.Contains(strings.Fields(dayWords), word)
}

// isNegated knows a title such as "Task not done".
func isNegated(title string) bool {
	return slices.ContainsFunc(titleWords(title), negation.MatchString)
}
