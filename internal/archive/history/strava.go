package history

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"pastime/internal/hobby"
	"pastime/internal/platform/day"
	"pastime/internal/platform/ngram"
)

const stravaActivities = "activities.csv"

// keyPattern matches titles as keys have them, which is without their accents.
func keyPattern(pattern string) *regexp.Regexp { return regexp.MustCompile(ngram.Fold(pattern)) }

// Strava's titles follow the account's language. These are parts of them.
var (
	stravaActivity    = keyPattern(`activi|aktivi|atividade|attivit|aktywno|трениров|활동|アクティビティ|活动|活動`)
	stravaID          = keyPattern(`^id|id$|идентиф|編號|编号`)
	stravaDescription = keyPattern(`descri|beschreib|beschrijv|opis|описание|설명|説明|描述|说明|private|privée|privada|privata|privatsph|비공개|非公開`)
	stravaDistance    = keyPattern(`^(distan[cz][ei]?a?|distância|afstand|dystans|расстояние|дистанция|거리|距離|距离)[._]?\d?$`)
	stravaMoving      = keyPattern(`^(movingtime|bewegungszeit|beweegtijd|이동시간|移動時間|移动时间)|^(durée|temps|tiempo|tempo).*(déplacement|mouvement|movim)|времявдвижении|czasruchu`)
	stravaElapsed     = keyPattern(`^(elapsedtime|verstrichenezeit|tempsécoulé|tiempotranscurrido|tempodecorrido|tempocomplessivo|verstrekentijd|경과시간|経過時間)`)
	stravaSwim        = regexp.MustCompile(`swim|schwimm|nata|nuot|zwem|плаван|수영|水泳|スイム|游泳`)
)

// stravaColumns is the places of the columns that are read.
type stravaColumns struct {
	date, name, kind int
	notes            []int
	distances        []int // in kilometres, and then in metres
	seconds          []int // the moving time, and then the elapsed
}

// isStravaHeader knows the English titles in any order, and those of other languages by their first four:
// the activity's id, date, name and type.
func isStravaHeader(keys []string) bool {
	has := func(key string) bool { return slices.Contains(keys, key) }
	if has("activitydate") && has("activitytype") && (has("activityid") || has("activityname") || has("elapsedtime")) {
		return true
	}
	if len(keys) < 4 || !stravaID.MatchString(keys[0]) || has("activityid") {
		return false
	}
	return stravaActivity.MatchString(keys[1]) && stravaActivity.MatchString(keys[3]) || stravaRepeat(keys) > 0
}

// stravaRepeat returns where the elapsed time and the distance come a second time, with the moving time between them, or else 0.
func stravaRepeat(keys []string) int {
	const elapsed, distance = 5, 6
	for i := distance + 1; i+2 < len(keys); i++ {
		if keys[i] != "" && keys[i] == keys[elapsed] && keys[i+2] == keys[distance] && keys[i] != keys[i+2] {
			return i
		}
	}
	return 0
}

func findStravaColumns(keys []string) stravaColumns {
	matching := func(title *regexp.Regexp) (places []int) {
		for i, key := range keys {
			if title.MatchString(key) {
				places = append(places, i)
			}
		}
		return places
	}
	c := stravaColumns{
		date: 1, name: 2, kind: 3, notes: matching(stravaDescription), distances: matching(stravaDistance),
		seconds: append(matching(stravaMoving), matching(stravaElapsed)...),
	}
	if slices.Contains(keys, "activitydate") {
		c.date, c.name, c.kind = slices.Index(keys, "activitydate"), slices.Index(keys, "activityname"), slices.Index(keys, "activitytype")
	} else if i := stravaRepeat(keys); i > 0 {
		c.distances, c.seconds = []int{6, i + 2}, []int{i + 1, i, 5}
	}
	return c
}

// strava reads a row for each activity. Its type is the hobby, and its title the record's activity.
func (r *reading) strava(t *table) error {
	c := findStravaColumns(t.keys)
	read := slices.Concat([]int{c.date, c.name, c.kind}, c.notes, c.distances, c.seconds)
	if err := r.admit(t, t.rekey(c.date, func(int) bool { return true })...); err != nil {
		return err
	}
	r.leaveColumns(t, read)
	r.leaveOut(place{file: t.file}, "history.left_zone", Args{Value: r.calendar().Zone.String()})
	// The kilometres are written as the account's language has it, and the rest with a point.
	local, plain := decimalsOf(t, c.distances[:min(1, len(c.distances))]...), decimalsOf(t, slices.Concat(c.seconds, c.distances[min(1, len(c.distances)):])...)
	defer r.setPaces()
	return r.eachDay(t, "date", func(row row, date day.Date) error {
		if since, ok := parseTime(row.cell(c.date)); ok {
			date = r.calendar().Today(date.Time().Add(since))
		}
		d, err := r.hobbyNamed(row.place, row.cell(c.kind))
		if err != nil {
			return err
		}
		d.Category = "exercise"
		e := entry{Day: Day{Date: date, Activity: oneLine(row.typed(c.name))}, at: row.place, origin: row.origin(-1)}
		for _, i := range c.notes {
			e.Note = joinDistinct("\n", e.Note, row.typed(i))
		}
		seconds, err := r.firstNumber(t, row, c.seconds, plain)
		if err != nil {
			return err
		}
		km, err := r.stravaKilometres(t, row, c, local, plain)
		r.spend(d, &e, seconds)
		r.measure(d, &e, km, "km")
		r.done(d, e)
		return err
	})
}

// setPaces gives each hobby the rhythm that its days have kept up. Strava has none, and few people ride every day.
func (r *reading) setPaces() {
	const shortest, month = 28, 30 // days
	for _, d := range r.drafts {
		var days []day.Date
		for _, e := range d.entries {
			days = append(days, e.Date)
		}
		if days = slices.Compact(slices.Sorted(slices.Values(days))); len(days) == 0 {
			continue
		}
		pace := float64(len(days)) / float64(max(days[len(days)-1]-days[0]+1, shortest))
		rhythm := hobby.Rhythm{PerWeek: int(math.Round(pace * hobby.Daily))}
		if pace*hobby.Daily < 0.75 {
			rhythm = hobby.Rhythm{PerMonth: max(1, int(math.Round(pace*month)))}
		}
		d.Targets = always(rhythm)
	}
}

func (r *reading) stravaKilometres(t *table, row row, c stravaColumns, local, plain decimals) (float64, error) {
	const tooFar = 100 // kilometres to swim
	if len(c.distances) == 0 {
		return 0, nil
	}
	if metres, err := r.firstNumber(t, row, c.distances[1:], plain); err != nil || metres > 0 {
		return math.Round(metres) / 1000, err
	}
	distance, err := r.firstNumber(t, row, c.distances[:1], local)
	if distance >= tooFar && stravaSwim.MatchString(strings.ToLower(row.cell(c.kind))) { // A swim's is in metres.
		distance /= 1000
	}
	return distance, err
}

// firstNumber returns the first number above 0 in some columns, or else 0.
func (r *reading) firstNumber(t *table, row row, columns []int, seen decimals) (float64, error) {
	for _, i := range columns {
		switch n, ok, err := r.number(row.place, cmp.Or(row.cell(i), "0"), seen); {
		case err != nil:
			return 0, err
		case !ok:
			return 0, row.fault("history.bad_value", Args{Name: t.title(i), Value: row.cell(i)})
		case n > 0:
			return n, nil
		}
	}
	return 0, nil
}

// leaveColumns lists in one line the columns that hold something and are not read, of which Strava has dozens.
func (r *reading) leaveColumns(t *table, read []int) {
	filled := make([]bool, len(t.keys))
	_ = t.each(func(row row) error { // Admitting it has reported any fault.
		for i, cell := range row.cells[:min(len(row.cells), len(filled))] {
			filled[i] = filled[i] || cell != ""
		}
		return nil
	})
	var titles []string
	for i := range filled {
		if filled[i] && !slices.Contains(read, i) && !slices.Contains(titles, t.title(i)) {
			titles = append(titles, t.title(i))
		}
	}
	if len(titles) > 0 {
		r.leftOut = append(r.leftOut, Message{ID: "history.left_columns", Args: Args{N: len(titles), File: quotable(t.file), Value: strings.Join(titles, ", ")}})
	}
}

// calendar returns the person's, or else UTC.
func (r *reading) calendar() day.Calendar {
	return day.Calendar{Zone: cmp.Or(r.answers.Calendar.Zone, time.UTC), StartHour: r.answers.Calendar.StartHour}
}
