//go:build peers

package deploy_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

func TestAReminderReachesNtfyAsItIs(t *testing.T) {
	t.Parallel()
	port := freePort(t)
	ntfy := start(t, exec.Command(peer(t, "ntfy"), "serve", "--config", writeFile(t, "server.yml", ""), "--listen-http", loopback(port)))
	s := startSite(t, "PASTIME_OUTBOUND_ALLOW=127.0.0.0/8")
	ntfy.awaitListening(port)
	mina, phone := s.signUp("mina"), newBrowser(t, "http://"+loopback(port), "127.0.0.1", nil)
	send := func(path string, form url.Values) {
		require.Equal(t, http.StatusSeeOther, mina.post(path, form).status, path)
	}
	// The site runs on the real clock here, so Mina's day is made to start far from now, and her reminder is for this quarter of an hour.
	send("/settings", url.Values{"language": {"ko"}, "day_start": {strconv.Itoa((time.Now().UTC().Hour() + 12) % 24)}})
	send("/hobbies", url.Values{"name": {"기타, 노래"}})
	send("/settings/webhooks", url.Values{"url": {phone.url + "/hobbies"}, "format": {"text"}, "events": {"reminder.due"}})
	quarter := func() time.Time { return time.Now().UTC().Truncate(15 * time.Minute) }
	for at := (time.Time{}); !at.Equal(quarter()); {
		at = quarter()
		send("/hobbies/1/reminder", url.Values{"_method": {"PUT"}, "hour": {fmt.Sprint(at.Hour())}, "minute": {fmt.Sprint(at.Minute())}})
	}

	s.run(0, "jobs", "run", "reminders")

	var shown gjson.Result
	ntfy.await("the reminder came", func() bool {
		time.Sleep(100 * time.Millisecond) // ntfy limits how often it is asked.
		shown = gjson.Parse(phone.get("/hobbies/json?poll=1").body)
		return shown.Get("message").Exists()
	})
	assert.Equal(t, "오늘 기타, 노래 잠깐 어때요?", shown.Get("message").Str)
	assert.Equal(t, s.url+"/hobbies/1", shown.Get("click").Str)
}
