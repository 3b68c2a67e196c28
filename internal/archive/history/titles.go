package history

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"pastime/internal/hobby"
	"pastime/internal/platform/ngram"
)

// What the titles of a person's own columns say.
var (
	dateTitles = keysOf(`date 날짜 일자 datum fecha data дата 日付 日期`)
	// These stand over dates too, but also over weekdays, times and other things.
	looseDateTitles = keysOf(`day days dates when timestamp datetime 일 날 일시 날자 기록일 tag jour dia día giorno dag день 日`)

	// nameTitles is the titles of a column that names each row's hobby, from the surest.
	nameTitles = []wordSet{
		keysOf(`hobby`),
		keysOf(`habit habitname hobbyname hobbies habits 취미 습관 취미명 습관명 취미이름 습관이름 gewohnheit hábito habito habitude abitudine 趣味 習慣 习惯 привычка`),
		keysOf(`task taskname activitytype sport 종목 과제 할일 aktivität actividad activité atividade`),
		keysOf(`activity activities activityname 활동 활동명`),
		keysOf(`name project type category exercise workout routine item subject what title 이름 항목 종류 운동 루틴 분류 구분`),
	}

	listTitles   = keysOf(`hobbies habits activities tags`)
	detailTitles = map[Use]wordSet{
		AsNote: keysOf(`note memo memos comment comments remark remarks journal diary reflection details description
			메모 노트 비고 기록 일기 소감 내용 후기 코멘트 한줄 한줄평 오늘의한줄 notiz notizen nota notas メモ 备注`),
		AsAmount:   keysOf(`amount quantity qty count times value actual distance 양 수량 횟수 거리 분량`),
		AsUnit:     keysOf(`unit units 단위`),
		AsActivity: keysOf(`activity task 활동`),
		AsSticker:  keysOf(`sticker 스티커`),
	}
	// periodTitles stand over the dates of a summary, whose rows are no days.
	periodTitles = keysOf(`week weekof weekstart weekstarting weekbeginning weekending month year 주 주차 월 연도`)
	// writingTitles are over notes, or if they are ticked over a hobby.
	writingTitles = keysOf(`journal diary reflection 일기 기록`)
	// timeTitles do not say in which unit.
	timeTitles = keysOf(`duration time timespent length 시간 소요시간 연습시간 운동시간 dauer durée duración`)

	// A title may end in one of these units, and have one of the others in brackets or be one.
	lengthUnits = keysOf(`km mi miles`)
	otherUnits  = keysOf(`m meters metres kilometers kilometres pages page pp reps sets steps laps words chapters times count
		glasses cups ml l sec seconds 쪽 페이지 회 개 걸음 보 세트 장 잔 권 곡`)

	// tallies are about the sheet or the day, whatever their cells are.
	tallies = keysOf(`weekday dayofweek dow week weekno weeknumber month year weekend holiday vacation sick workday istoday today id index no. #
		total totals sum count streak streaks score done alldone all allhabits completed complete notdone incomplete perfect perfectday status result success
		요일 주차 월 연도 년 주말 휴일 공휴일 번호 순번 합계 총합 계 연속 점수 완료 달성 성공 달성률 상태 결과`)
	// figureWords end, or with firstFigureWords begin, the title of numbers that are no hobby's.
	figureWords = setOf(`score scores mood rating ratings energy stress happiness productivity motivation quality anxiety feeling
		streak streaks total totals sum average avg mean percent percentage pct rate ratio progress completion rank level points xp
		weight bmi sleep slept bedtime wake wakeup screentime calories kcal temperature temp pace speed bpm elevation cadence
		cost costs spent spend spending expense expenses money price budget income savings saved balance paid usd eur gbp krw
		week month year id index number goal target remaining missed left ytd mtd cumulative groceries rent bills fees salary
		stimmung gewicht schlaf ausgaben humeur poids sommeil dépenses ánimo humor peso sueño gastos`)
	firstFigureWords = setOf(`total sum avg average cumulative streak current longest best mood rating score sleep wake overall`)
	figureParts      = regexp.MustCompile(`[%\p{Sc}]|\d ?[-~–/] ?(5|7|10|100)\)?$|/ ?(5|10)\b|\(원\)|out of \d|` +
		`합계|총합|누적|평균|점수|평점|연속|[률율]$|기분|컨디션|만족|체중|몸무게|수면|기상|취침|지출|비용|금액|수입|칼로리|주차|일차|목표|^(달성|완료|성공|실천|체크)`)

	bracketed = regexp.MustCompile(`^(.*?)\s*[(\[]\s*(?:in )?([^()\[\]]*?)\s*[)\]]$`)
	lastWord  = regexp.MustCompile(`^(.*?[^\s\d_,:-])(?: in)?[\s_,:-]+(\pL+)[.?]?$`)
)

// keysOf is setOf for words that are looked up by keyOf, which drops their accents.
func keysOf(list string) wordSet { return setOf(ngram.Fold(list)) }

func keyOf(title string) string { return strings.TrimSuffix(columnKeys([]string{title})[0], ":") }

// dateRank says how surely a title is that of the dates: 2, 1, or 0 for not at all.
func dateRank(title string) int {
	if len(title) > hobby.MaxName {
		return 0
	}
	if parts := bracketed.FindStringSubmatch(title); parts != nil {
		title = parts[1]
	}
	switch key := keyOf(title); {
	case dateTitles[key]:
		return 2
	case looseDateTitles[key], slices.ContainsFunc(titleWords(title), func(word string) bool { return dateTitles[word] }):
		return 1
	}
	return 0
}

// nameRank returns the place among nameTitles of a title, or -1.
func nameRank(title string) int {
	return slices.IndexFunc(nameTitles, func(titles wordSet) bool { return titles[keyOf(title)] })
}

func isTimeUnit(word string) bool { return minuteNames[word] || hourNames[word] }

// withoutUnit splits the title of a column of numbers, such as "Running (km)" or "guitar_minutes".
// A title that is only a unit has no name.
func withoutUnit(title string) (name, unit string) {
	plain := width.Fold.String(title)
	if key := strings.TrimSuffix(keyOf(title), "."); isTimeUnit(key) && !timeTitles[key] || lengthUnits[key] || otherUnits[key] && !detailTitles[AsAmount][key] {
		return "", key
	}
	if parts := bracketed.FindStringSubmatch(plain); parts != nil {
		if key := strings.TrimSuffix(keyOf(parts[2]), "."); isTimeUnit(key) || lengthUnits[key] || otherUnits[key] {
			return parts[1], key
		}
	}
	if parts := lastWord.FindStringSubmatch(plain); parts != nil {
		if key := keyOf(parts[2]); isTimeUnit(key) && !timeTitles[key] || lengthUnits[key] {
			return parts[1], key
		}
	}
	if words := titleWords(title); len(words) > 1 && len(words[0]) > len("min") && isTimeUnit(words[0]) { // "Minutes read"
		return title, words[0]
	}
	return title, ""
}

// withoutSuffix returns the name in a title such as "Guitar notes", if its last word is one of some.
func withoutSuffix(title string, is func(key string) bool) (name string, ok bool) {
	for _, pattern := range []*regexp.Regexp{bracketed, lastWord} {
		if parts := pattern.FindStringSubmatch(title); parts != nil && parts[1] != "" && is(keyOf(parts[2])) {
			return parts[1], true
		}
	}
	return title, false
}

var doneSuffixes = setOf(`done completed y/n yes/no o/x 1/0 완료 여부`)

// namesFigures reports whether a title says that its numbers are scores, streaks, money, totals or the like.
func namesFigures(title string) bool {
	title = plainDigits(title)
	if figureParts.MatchString(title) {
		return true
	}
	name, unit := withoutUnit(title)
	if parts := bracketed.FindStringSubmatch(name); parts != nil {
		if figureWords[keyOf(parts[2])] {
			return true
		}
		name = parts[1]
	}
	words := titleWords(name)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	if len(words) > 1 && (last == "kg" || last == "lb" || last == "lbs") {
		last = words[len(words)-2]
	}
	if last == "spent" && (unit != "" || slices.Contains(words, "time")) {
		return false
	}
	return figureWords[last] || figureWords[keyOf(name)] || firstFigureWords[words[0]] && !strings.HasSuffix(last, "ing")
}
