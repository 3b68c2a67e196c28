package local

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
)

var errTorn = errors.New("not a whole command")

// intactLength returns how many bytes of an append-only file hold whole commands and whole transactions.
func intactLength(file io.Reader) (int64, error) {
	r := aofReader{Reader: bufio.NewReader(file)}
	var intact int64
	for inTransaction := false; ; {
		name, err := r.command()
		if errors.Is(err, errTorn) || errors.Is(err, io.EOF) || errors.Is(err, bufio.ErrBufferFull) {
			return intact, nil
		} else if err != nil {
			return 0, err
		}
		inTransaction = strings.EqualFold(name, "multi") || inTransaction && !strings.EqualFold(name, "exec")
		if !inTransaction {
			intact = r.offset
		}
	}
}

// aofReader reads Redis's protocol, in which SET a b is "*3\r\n$3\r\nSET\r\n$1\r\na\r\n$1\r\nb\r\n".
type aofReader struct {
	*bufio.Reader
	offset int64
}

const crlf = "\r\n"

// command passes over one command and returns its name.
func (r *aofReader) command() (name string, err error) {
	words, err := r.number('*')
	if err != nil {
		return "", err
	}
	for i := range words {
		size, err := r.number('$')
		if err != nil {
			return "", err
		}
		if i == 0 {
			word, _ := r.Peek(size) // If it is cut short, Discard says so.
			name = string(word)
		}
		if _, err := r.Discard(size); err != nil {
			return "", err
		}
		r.offset += int64(size)
		if rest, err := r.line(); err != nil {
			return "", err
		} else if len(rest) > 0 {
			return "", errTorn
		}
	}
	return name, nil
}

// number reads a line such as "*3". It passes over comments, which hold time stamps if those are turned on.
func (r *aofReader) number(mark byte) (int, error) {
	line, err := r.line()
	for err == nil && bytes.HasPrefix(line, []byte("#")) {
		line, err = r.line()
	}
	if err != nil {
		return 0, err
	}
	digits, marked := bytes.CutPrefix(line, []byte{mark})
	n, err := strconv.Atoi(string(digits))
	if !marked || err != nil || n < 0 {
		return 0, errTorn
	}
	return n, nil
}

func (r *aofReader) line() ([]byte, error) {
	line, err := r.ReadSlice('\n')
	if err != nil {
		return nil, err
	}
	r.offset += int64(len(line))
	line, ended := bytes.CutSuffix(line, []byte(crlf))
	if !ended {
		return nil, errTorn
	}
	return line, nil
}
