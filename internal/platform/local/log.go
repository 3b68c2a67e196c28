package local

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
)

const (
	maxLogBytes = 1 << 20
	tailBytes   = 2000
)

// serverLog is the log file of one run of a program.
type serverLog struct {
	file  *os.File
	start int64 // where this run's output begins
}

// openLog opens a log for appending, after setting a large one aside.
func (f *folder) openLog(name string) (*serverLog, error) {
	if info, err := f.root.Stat(name); err == nil && info.Size() > maxLogBytes {
		if err := f.root.Rename(name, name+".old"); err != nil {
			return nil, err
		}
	}
	file, err := f.openFile(name, os.O_RDWR|os.O_APPEND)
	if err != nil {
		return nil, err
	}
	start, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &serverLog{file: file, start: start}, nil
}

// tail quotes the end of this run's output, for an error message.
func (l *serverLog) tail() string {
	var text []byte
	info, err := l.file.Stat()
	if err == nil {
		text, err = io.ReadAll(io.NewSectionReader(l.file, max(l.start, info.Size()-tailBytes), tailBytes))
	}
	if err != nil {
		return fmt.Sprintf("its log is unreadable: %v", err)
	}
	return fmt.Sprintf("%s ends:\n%s", l.file.Name(), strings.TrimSpace(string(text)))
}
