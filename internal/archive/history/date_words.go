package history

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// wordSet is a list of words that is looked up.
type wordSet map[string]bool

func setOf(list string) wordSet {
	set := wordSet{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}

// fillers say nothing about which date it is.
var fillers = setOf(`st nd rd th of at de del um à às a las er г 년 월 일 年 月 日 화 수 목 금 토 火 水 木 金 土
	월요일 화요일 수요일 목요일 금요일 토요일 일요일 mon tue tues wed thu thur thurs fri sat sun
	monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch donnerstag freitag samstag sonntag
	lundi mardi mercredi jeudi vendredi samedi dimanche lunes martes miércoles jueves viernes sábado domingo`)

// halfOfDay blanks the words for am and pm that stand before a time.
var halfOfDay = strings.NewReplacer("오전", " ", "오후", " ", "午前", " ", "午後", " ", "上午", " ", "下午", " ")

// monthNames is in English, German, French, Spanish, Portuguese, Italian, Dutch and Russian.
var monthNames = [][]string{
	{"january", "januar", "jänner", "janvier", "enero", "janeiro", "gennaio", "januari", "января"},
	{"february", "februar", "février", "febrero", "fevereiro", "febbraio", "februari", "февраля"},
	{"march", "märz", "mrz", "mars", "marzo", "março", "maart", "mrt", "марта"},
	{"april", "avril", "abril", "aprile", "апреля"},
	{"may", "mai", "mayo", "maio", "maggio", "mei", "мая"},
	{"june", "juni", "juin", "junio", "junho", "giugno", "июня"},
	{"july", "juli", "juillet", "julio", "julho", "luglio", "июля"},
	{"august", "août", "agosto", "augustus", "августа"},
	{"september", "septembre", "septiembre", "setembro", "settembre", "сентября"},
	{"october", "oktober", "octobre", "octubre", "outubro", "ottobre", "октября"},
	{"november", "novembre", "noviembre", "novembro", "ноября"},
	{"december", "dezember", "décembre", "diciembre", "dezembro", "dicembre", "декабря"},
}

// monthNumber reads three or more letters of a month's name, in lower case, unless they begin two months.
func monthNumber(word string) (number string) {
	if utf8.RuneCountInString(word) < 3 {
		return ""
	}
	for i, names := range monthNames {
		if slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, word) }) {
			if number != "" {
				return ""
			}
			number = strconv.Itoa(i + 1)
		}
	}
	return number
}
