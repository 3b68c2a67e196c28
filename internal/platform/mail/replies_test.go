package mail_test

import (
	"cmp"
	"errors"
	"net"
	"net/textproto"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/jobs"
	"pastime/internal/platform/mail"
)

const hangUp = "(hang up)"

// scripted serves one connection, agreeing to all but the verbs in replies, where "." is the message's end.
// It returns its URL, and then all that it heard.
func scripted(t *testing.T, replies map[string]string) (url string, heard <-chan string) {
	t.Helper()
	transcript := make(chan string, 1)
	usual := map[string]string{"DATA": "354 Go on", "QUIT": "221 Bye"}
	return "smtp://" + serve(t, func(socket net.Conn) {
		var lines []string
		defer func() { transcript <- strings.Join(lines, "\n") }()
		conn := textproto.NewConn(socket)
		for reply := "220 Ready"; reply != hangUp && conn.PrintfLine("%s", reply) == nil; {
			verb := "."
			if strings.HasPrefix(reply, "354") {
				message, _ := conn.ReadDotLines()
				lines = append(lines, message...)
			} else {
				line, err := conn.ReadLine()
				if err != nil {
					return
				}
				lines = append(lines, line)
				verb, _, _ = strings.Cut(line, " ")
			}
			reply = cmp.Or(replies[verb], usual[verb], "250 OK")
		}
	}), transcript
}

func TestAMessageThatTheServerTookIsSentWhateverFollows(t *testing.T) {
	for _, replies := range []map[string]string{{"QUIT": hangUp}, {"QUIT": "421 Closing"}, {"RSET": hangUp}, {"RSET": "502 What?"}} {
		url, _ := scripted(t, replies)
		assert.NoError(t, sender(t, url).Send(t.Context(), hello), replies)
	}
}

func TestOnlyARefusalOfTheRecipientOrTheMessageIsPermanent(t *testing.T) {
	for _, c := range []struct {
		verb, reply string
		permanent   bool
	}{
		{"RCPT", "550 No such user", true},
		{"DATA", "554 No valid recipients", true},
		{".", "554 Looks like spam", true},
		{"RCPT", "450 Greylisted", false},
		{".", "451 Try later", false},
		{".", hangUp, false},
		{"MAIL", "530 Sign in first", false},
	} {
		url, _ := scripted(t, map[string]string{c.verb: c.reply})
		err := sender(t, url).Send(t.Context(), hello)
		require.Error(t, err, c)
		assert.Equal(t, c.permanent, errors.Is(err, jobs.ErrPermanent), "%v: %v", c, err)
	}
	assert.ErrorIs(t, sender(t, "smtp://127.0.0.1:1").Send(t.Context(), mail.Message{To: "mina"}), jobs.ErrPermanent)
}

func TestTheGreetingIsAFullNameOrAnAddress(t *testing.T) {
	for site, want := range map[string]string{
		"https://hobbies.example.org:8443": "hobbies.example.org",
		"http://nas:8080":                  "[127.0.0.1]",
		"http://0.0.0.0:8080":              "[127.0.0.1]",
		"http://[::1]:8080":                "[127.0.0.1]",
	} {
		url, heard := scripted(t, nil)
		s, err := mail.New(url, from, site)
		require.NoError(t, err)
		require.NoError(t, s.Send(t.Context(), hello))
		transcript := <-heard
		assert.Contains(t, transcript, "EHLO "+want+"\n", site)
		assert.Regexp(t, `(?m)^Message-ID: <\w+@pastime\.example>$`, transcript)
	}
}
