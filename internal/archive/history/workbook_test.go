package history_test

import (
	"archive/zip"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"pastime/internal/archive/history"
)

// book saves a workbook as a function has filled it in.
func book(tb testing.TB, fill func(f *excelize.File)) string {
	tb.Helper()
	f := excelize.NewFile()
	defer f.Close()
	fill(f)
	saved, err := f.WriteToBuffer()
	require.NoError(tb, err)
	return saved.String()
}

func put(tb testing.TB, f *excelize.File, name string, rows ...[]any) {
	tb.Helper()
	_, err := f.NewSheet(name)
	require.NoError(tb, err)
	for i, row := range rows {
		require.NoError(tb, f.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
	}
}

func style(t *testing.T, f *excelize.File, column string, s excelize.Style) {
	t.Helper()
	id, err := f.NewStyle(&s)
	require.NoError(t, err)
	require.NoError(t, f.SetCellStyle("Sheet1", column+"2", column+"9", id))
}

// march1 is the 1st of March 2026 as the usual date system counts. That of 1904 is 1,462 days behind.
const march1 = 46082

func TestAWorkbooksDatesAreReadHoweverTheyAreShown(t *testing.T) {
	for _, shown := range []excelize.Style{
		{}, {NumFmt: 14}, {NumFmt: 16}, {NumFmt: 22}, {CustomNumFmt: new("dd/mm/yy")}, {CustomNumFmt: new("d")}, {CustomNumFmt: new("ddd")},
		{CustomNumFmt: new(`m"월" d"일"`)}, {CustomNumFmt: new(`[$-F800]dddd\,\ mmmm\ dd\,\ yyyy`)},
	} {
		for _, behind := range []float64{0, 1462} {
			file := book(t, func(f *excelize.File) {
				require.NoError(t, f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: new(behind > 0)}))
				put(t, f, "Sheet1", []any{"Date", "Chess"}, []any{march1 - behind, true}, []any{march1 + 1 - behind, false}, []any{march1 + 2.9999 - behind, true})
				style(t, f, "A", shown)
			})
			assert.Equal(t, "Chess 03-01 03-03", summary(read(t, file)), "%+v, %v behind", shown, behind)
		}
	}
}

func TestAWorkbooksNumbersAreReadAsStoredAndByTheirKind(t *testing.T) {
	result := read(t, book(t, func(f *excelize.File) {
		put(t, f, "Sheet1",
			[]any{"Date", "Run", "Cello", "Share", "Coffee", "Up", "Notes"},
			[]any{"2026-03-01", 1.125, 0.03125, 0.5, 4, 0.3, "wet, \"cold\"\nand; dark"}, []any{"2026-03-02", 1200, 1.0 / 16, 1, 0, 0.25})
		style(t, f, "B", excelize.Style{NumFmt: 3})
		style(t, f, "C", excelize.Style{CustomNumFmt: new("[h]:mm")})
		style(t, f, "D", excelize.Style{NumFmt: 9})
		style(t, f, "E", excelize.Style{CustomNumFmt: new(`[$₩-412]#,##0`)})
		style(t, f, "F", excelize.Style{NumFmt: 18})
	}))
	assert.Equal(t, "Run 03-01=1.125 03-02=1200; Cello 03-01+45m 03-02+90m", summary(result))
	assert.Equal(t, "wet, \"cold\"\nand; dark", result.Hobbies[0].Days[0].Note)
	assert.Equal(t, []string{"not_hobby Share×1", "not_hobby Coffee×1", "not_hobby Up×1"}, leftOut(result))
}

func TestAUnitInANumberFormatIsReadAsIfItWereTyped(t *testing.T) {
	for format, want := range map[string]string{
		`0" km"`:                "Run 03-01=1.125km 03-02=1200km",
		`#,##0.0\ "km";[Red]-0`: "Run 03-01=1.125km 03-02=1200km",
		`General\ \k\m`:         "Run 03-01=1.125km 03-02=1200km",
		`0"쪽"_)`:                "Run 03-01=1.125쪽 03-02=1200쪽",
		`[Blue]0" min"`:         "Run 03-01+1m 03-02+1200m",
		`0,"k"`:                 "Run 03-01=1.125 03-02=1200", // It shows thousands.
		`"Done";;"No"`:          "Run 03-01=1.125 03-02=1200",
	} {
		file := book(t, func(f *excelize.File) {
			put(t, f, "Sheet1", []any{"Date", "Run"}, []any{"2026-03-01", 1.125}, []any{"2026-03-02", 1200}, []any{"2026-03-03", 0}, []any{"2026-03-04", "no"})
			style(t, f, "B", excelize.Style{CustomNumFmt: &format})
		})
		assert.Equal(t, want, summary(read(t, file)), format)
	}
}

func TestDaysAndWeightsWithAUnitInTheirFormatAreNoHobbies(t *testing.T) {
	result := read(t, book(t, func(f *excelize.File) {
		put(t, f, "2026년 3월", []any{"날짜", "기타", "아침"}, []any{1, 1, 71.5}, []any{2, 0, 71}, []any{3, 1, 70})
		for column, format := range map[string]string{"A": `0"일"`, "C": `0.0" kg"`} {
			id, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
			require.NoError(t, err)
			require.NoError(t, f.SetCellStyle("2026년 3월", column+"2", column+"4", id))
		}
	}))
	assert.Equal(t, "기타 03-01 03-03", summary(result))
}

func TestTheOnlySheetWithDatesNeedsNoQuestion(t *testing.T) {
	result := read(t, book(t, func(f *excelize.File) {
		put(t, f, "Read me", []any{"Tick a box each day", "Enjoy"})
		put(t, f, "Log", []any{"Date", "Habit"}, []any{"2026-03-01", "Chess"})
		put(t, f, "Sums", []any{"Month", "Chess"}, []any{"2026-02-01", 12}, []any{"2026-03-01", 1})
		put(t, f, "Helper", []any{"Date", "Yoga"}, []any{"2026-03-01", 1})
		require.NoError(t, f.SetSheetVisible("Helper", false))
	}))
	assert.Equal(t, "Chess 03-01", summary(result))
	assert.Equal(t, []string{"sheet Read me×1", "sheet Sums×1", "sheet Helper×1"}, leftOut(result))
}

func TestOneOfSeveralSheetsIsChosenOrAll(t *testing.T) {
	file := book(t, func(f *excelize.File) {
		put(t, f, "Dec 2025", []any{"Day", "Chess"}, []any{1, 1}, []any{2, 0})
		put(t, f, "Jan", []any{"Day", "Yoga", "Chess"}, []any{1, 1, 0}, []any{2, 0, 1})
	})
	assert.Equal(t, []string{"Dec 2025", "Jan", history.AllSheets}, offered(asked(t, file)))
	assert.Equal(t, "Chess 2025-12-01", summary(answered(t, file, saying(t, "sheet", "dec 2025"))))
	assert.Equal(t, "Chess 2025-12-01 01-02; Yoga 01-01", summary(answered(t, file, saying(t, "sheet", history.AllSheets))))

	_, err := try(file, saying(t, "sheet", "Feb"))
	assert.Equal(t, "history.no_sheet", faultIn(t, err).ID)
}

func TestASheetForEachHobbyGivesItItsName(t *testing.T) {
	file := book(t, func(f *excelize.File) {
		put(t, f, "Cello", []any{"Date", "Minutes"}, []any{"2026-03-01", 30})
		put(t, f, "Running", []any{"Date", "km"}, []any{"2026-03-01", 5})
	})
	assert.Equal(t, "Cello 03-01+30m; Running 03-01=5km", summary(answered(t, file, saying(t, "sheet", history.AllSheets))))
}

// withPart returns a small workbook in which one part has other content.
func withPart(t *testing.T, name, content string) string {
	t.Helper()
	file := book(t, func(f *excelize.File) { put(t, f, "Sheet1", []any{"Date", "Chess"}, []any{"2026-03-01", 1}) })
	z, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	require.NoError(t, err)
	parts := []string{name, content}
	for _, part := range z.File {
		data, err := fs.ReadFile(z, part.Name)
		require.NoError(t, err)
		if part.Name != name {
			parts = append(parts, part.Name, string(data))
		}
	}
	return zipped(t, parts...)
}

func TestAWorkbookThatIsDamagedOrUnpacksTooLargeIsRefused(t *testing.T) {
	const first, start, end = "xl/worksheets/sheet1.xml", "<worksheet><sheetData>", "</sheetData></worksheet>"
	for name, c := range map[string]struct{ file, id string }{
		"unpacked size": {declared(t, "x", zip.FileHeader{Name: "xl/workbook.xml", UncompressedSize64: history.MaxBookBytes + 1}), "too_large"},
		"far cells":     {withPart(t, first, start+farCells(4000)+end), "too_large"},
		"many styles":   {withPart(t, "xl/styles.xml", "<styleSheet><cellXfs>"+strings.Repeat("<xf/>", 500_001)+"</cellXfs></styleSheet>"), "book_too_large"},
		"many units": {withPart(t, "xl/styles.xml", `<styleSheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><numFmts>`+repeated(251, func(i int) string {
			return fmt.Sprintf(`<numFmt numFmtId="%d" formatCode='0"%c"'/>`, 164+i, '가'+i)
		})+"</numFmts></styleSheet>"), "book_too_large"},
		"deep":       {withPart(t, first, strings.Repeat("<a>", 200)), "book_too_large"},
		"broken off": {withPart(t, first, start+`<row r="1"><c r="A1"><v>1</v></c></row><row`), "book_damaged"},
		"not XML":    {zipped(t, "xl/workbook.xml", "<x"), "book_damaged"},
		"empty":      {book(t, func(*excelize.File) {}), "empty"},
	} {
		assert.Equal(t, "history."+c.id, refused(t, c.file).ID, name)
	}
}

func farCells(rows int) string {
	var xml strings.Builder
	for i := range rows {
		fmt.Fprintf(&xml, `<row r="%d"><c r="XFD%[1]d"><v>1</v></c></row>`, i+1)
	}
	return xml.String()
}
