package history

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/unicode/runenames"
)

// verdict is what a cell says about whether its day was done. They are bits, so that a column's make a set.
type verdict uint8

const (
	saysUnclear verdict = 1 << iota
	saysNothing
	saysYes
	saysTick   // a tick or an O, beside which an x means no
	saysAmount // a positive number other than 1
	saysX      // a tick to some people, and its opposite to others
	saysNo
	saysSkip

	saysDone = saysYes | saysTick | saysAmount
)

var verdictWords = wordsFor(map[verdict]string{
	saysYes: `yes y true t done complete completed finished did didit ok okay checked success succeeded achieved
		attended practiced practised yesmanual completedmanually completedauto 100% [x] on
		sí sì si ja oui sim tak да 是 はい wahr vrai verdadero verdadeiro vero истина hecho erledigt fait
		예 네 응 참 완료 완료됨 완료함 함 했음 했다 했어요 성공 달성 실천 수행 출석`,
	saysTick: `o v ㅇ ㅇㅇ`,
	saysX:    `x`,
	saysNo: `no n false f notdone undone incomplete notcompleted uncompleted unfinished didnt didnot notyet unchecked
		miss missed fail failed absent cancelled canceled planned scheduled pending todo notstarted none n/a #n/a na nan null yesauto missedmanually missedauto 0% []
		notcomplete notachieved off nein nee nej non não nie нет 否 いいえ falsch faux falso ложь
		아니요 아니오 아니 거짓 미완료 미완 안함 못함 안했음 못했음 안했다 못했다 안했어요 못했어요 실패 미달성 미실천 미수행
		결석 취소 예정 시작전 ㄴ ㄴㄴ`,
	saysSkip: `skip skipped skippedmanually rest restday pause paused 건너뜀 건너뛰기 스킵 쉼 휴식`,
})

func wordsFor(lists map[verdict]string) map[string]verdict {
	words := map[string]verdict{}
	for v, list := range lists {
		for word := range strings.FieldsSeq(list) {
			words[wordKey(word)] = v
		}
	}
	return words
}

// wordKey returns a cell without its differences of case, width, spacing and emphasis.
func wordKey(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Dash, unicode.Pc, unicode.Quotation_Mark, unicode.Variation_Selector) {
			return -1
		}
		return unicode.ToLower(r)
	}, strings.TrimRight(norm.NFKC.String(s), ".!"))
}

func parseVerdict(cell string) verdict {
	if cell == "" {
		return saysNothing
	}
	plain := plainDigits(cell)
	switch n, isNumber := parseNumber(plain); {
	case plain == "", n < 0:
		return saysUnclear
	case isNumber && n == 0:
		return saysNo
	case n == 1:
		return saysYes
	case isNumber, isGrouped(plain):
		return saysAmount
	}
	key := wordKey(plain)
	if v, ok := verdictWords[key]; ok {
		return v
	}
	if key == "" { // a dash
		return saysNo
	}
	first, size := utf8.DecodeRuneInString(key)
	if size == len(key) {
		return symbolVerdict(first)
	}
	// A label such as "✅ Done", unless its sign and its word disagree.
	v, ok := verdictWords[key[size:]]
	if !ok || !unicode.Is(unicode.So, first) || v&saysDone != 0 && symbolVerdict(first)&(saysNo|saysX) != 0 {
		return saysUnclear
	}
	return v
}

// symbolVerdict knows the many ticks, crosses, rings and boxes by their names in Unicode.
func symbolVerdict(r rune) verdict {
	switch name := runenames.Name(r); {
	case name == "NOT CHECK MARK", name == "BALLOT BOX", strings.HasSuffix(name, "CROSS MARK"),
		name == "THUMBS DOWN SIGN", name == "WHITE LARGE SQUARE", name == "WHITE SQUARE", strings.HasPrefix(name, "LARGE RED "):
		return saysNo
	case name == "THUMBS UP SIGN", strings.HasPrefix(name, "LARGE GREEN "):
		return saysYes
	case strings.HasSuffix(name, "CHECK MARK"), strings.HasSuffix(name, " CHECK"), name == "SQUARE ROOT",
		name == "WHITE CIRCLE", strings.HasSuffix(name, "LARGE CIRCLE") && !strings.HasPrefix(name, "BLACK"):
		return saysTick
	case strings.HasPrefix(name, "BALLOT") && strings.HasSuffix(name, " X"), name == "HEAVY BALLOT X",
		strings.HasSuffix(name, "MULTIPLICATION X"), name == "MULTIPLICATION SIGN":
		return saysX
	}
	return saysUnclear
}
