package history

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Encoding names a character set other than Unicode.
type Encoding string

// Encodings lists those that spreadsheets save, in the order in which they are offered.
var Encodings = []Encoding{"cp949", "cp1252", "cp1250", "cp1251", "cp932", "gb18030", "big5", "macroman"}

var charsets = map[Encoding]encoding.Encoding{
	"":         encoding.Nop,
	"cp949":    korean.EUCKR, // x/text's EUC-KR is the whole of CP949
	"cp1252":   charmap.Windows1252,
	"cp1250":   charmap.Windows1250,
	"cp1251":   charmap.Windows1251,
	"cp932":    japanese.ShiftJIS,
	"gb18030":  simplifiedchinese.GB18030,
	"big5":     traditionalchinese.Big5,
	"macroman": charmap.Macintosh,
}

// unixLines copies s only if it must, which a strings.Replacer does twice regardless.
func unixLines(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
}

// decode turns bytes into a table whose header is still to be found. A byte order mark outranks the answer.
func (r *reading) decode(at place, data io.Reader, size int64) (*table, error) {
	var decoded strings.Builder
	decoded.Grow(int(size))
	decoder := unicode.BOMOverride(charsets[r.answers.Encoding].NewDecoder())
	if _, err := io.Copy(&decoded, transform.NewReader(data, decoder)); err != nil {
		return nil, fmt.Errorf("decode %s: %w", at.file, err)
	}
	return newTable(at.file, unixLines(decoded.String())), nil
}

// checkEncoding asks about text that is not Unicode, and refuses an answer that garbles it. It comes
// after the header is found, so that nobody is asked about a file that we could not read anyway.
func (r *reading) checkEncoding(t *table) error {
	if answer := r.answers.Encoding; answer != "" {
		r.offer(Question{
			Message: Message{ID: "history.which_encoding"}, Topic: AboutEncoding, Answer: string(answer), Choices: choicesOf("history.encoding_", Encodings),
		})
	}
	if err := r.checkLines(place{t.file, t.headerLine}, t.header); err != nil {
		return err
	}
	return r.checkLines(place{t.file, t.body.line}, t.body.rest)
}

func (r *reading) checkLines(at place, lines string) error {
	for line := range strings.Lines(lines) {
		switch {
		case r.answers.Encoding == "" && !utf8.ValidString(line):
			return askEncoding(at, line)
		case r.answers.Encoding != "" && strings.ContainsRune(line, utf8.RuneError):
			return at.fault("history.wrong_encoding", Args{Value: string(r.answers.Encoding)})
		}
		at.line++
	}
	return nil
}

func askEncoding(at place, line string) error {
	// The example starts shortly before the first byte in doubt, or a long line could look the same every way.
	const before, length = 30, 400
	start := max(0, strings.IndexFunc(line, func(r rune) bool { return r >= utf8.RuneSelf })-before)
	line = strings.TrimSuffix(line[start:min(len(line), start+length)], "\n")

	question := Question{Message: at.message("history.ask_encoding", Args{}), Topic: AboutEncoding}
	for _, name := range Encodings {
		example, _ := charsets[name].NewDecoder().String(line) // a decoder replaces what it cannot read
		question.Choices = append(question.Choices,
			Choice{Value: string(name), Label: "history.encoding_" + string(name), Example: quotable(example)})
	}
	return unanswered{&question}
}
