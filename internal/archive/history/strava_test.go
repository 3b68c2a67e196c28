package history_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/archive/history"
	"pastime/internal/hobby"
	"pastime/internal/platform/day"
)

const (
	stravaHeader = "Activity ID,Activity Date,Activity Name,Activity Type,Activity Description,Elapsed Time,Distance,Max Heart Rate,Filename," +
		"Elapsed Time,Moving Time,Distance,Max Speed\n"
	strava = stravaHeader +
		`1,"Mar 13, 2026, 10:30:00 PM",Dawn loop,Run,"cold,` + "\n" + `but dry",2000,5.01,171,activities/1.gpx,2000.0,1810.0,5012.4,4.1` + "\n" +
		"2,\"Mar 14, 2026, 9:00:00\u202fAM\",Strides,Run,,700,2.00,,,700.0,625.0,2000.0,\n" +
		`3,"Mar 14, 2026, 12:10:00 AM",Pool,Swim,,2400,"1,500",,,2400.0,2100.0,1500.0,` + "\n" +
		`4,"Mar 15, 2026, 6:00:00 PM",Gym,Weight Training,,2700,0,,,2700.0,,0.0,` + "\n"
)

func in(t *testing.T, zone string, startHour int) history.Answers {
	t.Helper()
	location, err := time.LoadLocation(zone)
	require.NoError(t, err)
	return history.Answers{Calendar: day.Calendar{Zone: location, StartHour: startHour}}
}

func TestStravasActivitiesAddUpOnThePersonsDay(t *testing.T) {
	result := answered(t, strava, in(t, "Asia/Seoul", 0))
	assert.Equal(t, history.Strava, result.Format)
	assert.Equal(t, []string{
		"Run 2026-03-14|cold,\nbut dry|41|Dawn loop, Strides|7.012km", "Swim 2026-03-14||35|Pool|1.5km", "Weight Training 2026-03-16||45|Gym",
	}, days(result))
	assert.Equal(t, []string{"columns ×4", "zone ×1", "merged Run×1"}, leftOut(result))

	assert.Equal(t, "Run 03-13=5.012km+30m 03-14=2km+10m; Swim 03-14=1.5km+35m; Weight Training 03-15+45m", summary(read(t, strava)))
	assert.Equal(t, "Run 03-13=7.012km+41m; Swim 03-13=1.5km+35m; Weight Training 03-15+45m", summary(answered(t, strava, in(t, "America/Los_Angeles", 4))))
}

func TestStravasZipIsReadForItsActivitiesHoweverLargeTheRest(t *testing.T) {
	result := read(t, zipped(t, "export/profile.csv", "x", "export/activities.csv", strava, "export/activities/1.gpx", strings.Repeat("x", history.MaxTableBytes)))
	assert.Equal(t, read(t, strava).Hobbies, result.Hobbies)
	assert.Contains(t, leftOut(result), "files export/activities.csv×2")
}

func TestStravaIsReadInOtherLanguages(t *testing.T) {
	for header, date := range map[string]string{
		"Aktivitäts-ID,Aktivitätsdatum,Name der Aktivität,Aktivitätsart,Aktivitätsbeschreibung,Verstrichene Zeit,Distanz,Verstrichene Zeit,Bewegungszeit,Distanz":                                     "14.03.2026, 13:57:47",
		"ID de l'activité,Date de l'activité,Nom de l'activité,Type d'activité,Description de l'activité,Temps écoulé,Distance,Temps écoulé,Durée de déplacement,Distance":                            "14 mars 2026, 13:57:47",
		"ID de actividad,Fecha de la actividad,Nombre de la actividad,Tipo de actividad,Descripción de la actividad,Tiempo transcurrido,Distancia,Tiempo transcurrido,Tiempo en movimiento,Distancia": "14 mar 2026 13:57:47",
		"ID da atividade,Data da atividade,Nome da atividade,Tipo de atividade,Descrição da atividade,Tempo decorrido,Distância,Tempo decorrido,Tempo de movimentação,Distância":                      "14 de mar. de 2026, 13:57:47",
		"활동 ID,활동 날짜,활동 이름,활동 유형,활동 설명,경과 시간,거리,경과 시간,이동 시간,거리":                                                                                                                                       "2026. 3. 14. 오후 1:57:47",
		"アクティビティID,アクティビティ実行日,アクティビティ名,アクティビティタイプ,アクティビティの説明,経過時間,距離,経過時間,移動時間,距離":                                                                                                                    "2026/03/14 13:57:47",
	} {
		file := header + "\n1,\"" + date + "\",Park,Lauf,wet,2000,\"5,00\",2000.0,1800.0,5000.0\n"
		assert.Equal(t, []string{"Lauf 2026-03-15|wet|30|Park|5km"}, days(answered(t, file, in(t, "Pacific/Auckland", 0))), header)
	}
}

func TestStravasOlderFileHasEachColumnOnce(t *testing.T) {
	const rows = "\n1,\"Mar 14, 2026, 1:00:00 PM\",Park,Run,,1800,5.25\n2,\"Mar 14, 2026, 2:00:00 PM\",Pool,Swim,,600,400\n"
	for _, header := range []string{
		"Activity ID,Activity Date,Activity Name,Activity Type,Activity Description,Elapsed Time,Distance",
		"ID de l'activité,Date de l'activité,Nom de l'activité,Type d'activité,Description de l'activité,Temps écoulé,Distance",
	} {
		assert.Equal(t, "Run 03-14=5.25km+30m; Swim 03-14=0.4km+10m", summary(read(t, header+rows)))
	}
	assert.Equal(t, "history.no_hobbies", refused(t, stravaHeader).ID)
}

func TestStravasHobbiesGetTheRhythmThatTheyHaveKept(t *testing.T) {
	file := "Activity ID,Activity Date,Activity Name,Activity Type\n"
	for i := range day.Date(364) {
		for kind, done := range map[string]bool{"Run": i%7 < 3, "Ride": i%21 == 0} {
			if done {
				file += "1," + (day.New(2025, 1, 1) + i).String() + " 12:00:00,," + kind + "\n"
			}
		}
	}
	rhythms := map[string]hobby.Rhythm{}
	for _, h := range read(t, file).Hobbies {
		rhythms[h.Name] = h.Targets[0].Rhythm
	}
	assert.Equal(t, map[string]hobby.Rhythm{"Run": {PerWeek: 3}, "Ride": {PerMonth: 2}}, rhythms)
}
