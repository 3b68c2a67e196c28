package history

import (
	"bytes"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"
)

func (r *reading) file(at place, file *io.SectionReader) (Result, error) {
	head := make([]byte, min(file.Size(), headBytes))
	if _, err := io.ReadFull(file, head); err != nil {
		return Result{}, fmt.Errorf("read %s: %w", at.file, err)
	}
	if bytes.HasPrefix(head, []byte(zipSignature)) {
		return r.zip(at, file)
	}
	if advice := adviceOnFile(head); advice != "" {
		return Result{}, at.fault(advice, Args{})
	}
	if file.Size() > MaxTableBytes {
		return Result{}, at.tooLarge("history.too_large", MaxTableBytes/megabyte)
	}
	return r.text(at, io.MultiReader(bytes.NewReader(head), file), file.Size())
}

func (r *reading) zip(at place, file *io.SectionReader) (Result, error) {
	z, err := OpenZip(at.file, file, file.Size())
	if err != nil {
		return Result{}, err
	}
	switch manifests := z.find(Manifest); {
	case len(manifests) == 1:
		return Result{Format: Pastime, Archive: z.beside(manifests[0])}, nil
	case len(manifests) > 1:
		return Result{}, at.fault("history.zip_several", Args{})
	case z.Has(bookIndex):
		return r.workbook(at, file, z)
	}
	if advice := adviceOnZip(z); advice != "" {
		return Result{}, at.fault(advice, Args{})
	}
	if name := onlyHistory(z); name != "" {
		return r.zipped(at, z, name)
	}
	switch lists, names := z.find(loopHabits), z.Names(); {
	case z.unpacked > MaxTableBytes:
		return Result{}, at.tooLarge("history.too_large", MaxTableBytes/megabyte)
	case len(names) == 0:
		return Result{}, at.fault("history.empty", Args{})
	case len(lists) == 1:
		return r.loop(at, z.beside(lists[0]))
	case len(lists) == 0 && slices.ContainsFunc(names, func(name string) bool { return hasLoopName(path.Base(name)) }):
		return Result{}, at.fault("history.use_whole_loop_zip", Args{})
	}
	return Result{}, at.fault("history.zip_several", Args{})
}

// onlyHistory returns the one file of a zip that can hold the history, if there is no doubt which that is.
func onlyHistory(z *Zip) string {
	names := z.Names()
	if strava := z.find(stravaActivities); len(strava) == 1 {
		return strava[0]
	} else if len(names) > 1 {
		names = slices.DeleteFunc(names, func(name string) bool {
			// Notion writes the rows of a database's view, and beside them all of its rows.
			return z.Has(strings.TrimSuffix(name, ".csv")+"_all.csv") || !historyExtensions[strings.ToLower(path.Ext(name))]
		})
	}
	if len(names) != 1 || len(z.files) > 1 && strings.EqualFold(path.Base(names[0]), loopHabits) {
		return ""
	}
	return names[0]
}

var historyExtensions = setOf(".csv .tsv .xlsx .json")

// zipped reads one file of a zip, and lists the rest.
func (r *reading) zipped(at place, z *Zip, name string) (Result, error) {
	data, err := z.ReadFile(name, MaxTableBytes)
	if err != nil {
		return Result{}, err
	}
	for _, other := range z.Names() {
		if other != name {
			r.leaveOut(at, "history.left_files", Args{Name: name, Value: other})
		}
	}
	at, file := place{file: name}, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
	if bytes.HasPrefix(data, []byte(zipSignature)) {
		if inner, err := OpenZip(name, file, file.Size()); err == nil && inner.Has(bookIndex) {
			return r.workbook(at, file, inner)
		}
	}
	if advice := adviceOnFile(data); advice != "" {
		return Result{}, at.fault(advice, Args{})
	}
	return r.text(at, file, file.Size())
}

var jsonStart = regexp.MustCompile(`^\s*(\{\s*["}]|\[\s*[{\]])`)

// text reads a file that is JSON, or one table.
func (r *reading) text(at place, data io.Reader, size int64) (Result, error) {
	t, err := r.decode(at, data, size)
	if err != nil {
		return Result{}, err
	}
	read := r.table
	if jsonStart.MatchString(t.body.rest) {
		read = r.json
	}
	format, err := read(t)
	if err != nil {
		return Result{}, err
	}
	return r.result(at, format)
}

func (r *reading) table(t *table) (Format, error) {
	switch {
	case t.findHeader("fulldate", "activities"):
		return Daylio, r.daylio(t)
	case t.findHeader("habitname", "calendardate", "value"):
		return HabitBull, r.habitBull(t)
	case t.findHeaderWhere(isStravaHeader):
		return Strava, r.strava(t)
	}
	if err := adviceOnPart(*t); err != nil {
		return "", err
	}
	return r.sheet(t)
}
