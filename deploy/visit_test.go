//go:build peers

package deploy_test

import (
	"bufio"
	"bytes"
	"crypto/x509"
	"fmt"
	"image"
	"image/png"
	"mime/multipart"
	"net/http"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// visit does at an https address what must work there, whatever ends TLS. It leaves the accounts mina and jun.
func visit(t *testing.T, address string, roots *x509.CertPool) {
	t.Helper()
	from := func(ip string) *browser { return newBrowser(t, address, ip, roots) }
	from("127.0.0.1").signUp("mina")
	mina, jun := from("127.0.0.1"), from("127.0.0.1").signUp("jun")
	require.Equal(t, http.StatusSeeOther, mina.signIn("mina", password))
	require.Equal(t, http.StatusOK, mina.get("/settings").status)

	uploadTheLargestPhoto(t, mina)
	hearOfAFollow(t, mina, jun)
	runOutOfGuesses(t, from("127.0.0.2"), from("127.0.0.3"))
}

func uploadTheLargestPhoto(t *testing.T, b *browser) {
	t.Helper()
	var photo, body bytes.Buffer
	require.NoError(t, png.Encode(&photo, image.NewGray(image.Rect(0, 0, 64, 64))))
	photo.Write(make([]byte, 25<<20-photo.Len())) // Padding is as large to send as pixels, and quicker to decode.
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("photos", "large.png")
	require.NoError(t, err)
	_, err = photo.WriteTo(file)
	require.NoError(t, err)
	require.NoError(t, form.WriteField("note", "written after the photo"))
	require.NoError(t, form.Close())

	hobby := b.post("/hobbies", url.Values{"name": {"Drawing"}}).header.Get("Location")
	saved := b.send(http.MethodPut, hobby+"/days/"+time.Now().UTC().Format(time.DateOnly), form.FormDataContentType(), &body)
	require.Equal(t, http.StatusSeeOther, saved.status, saved.body)
	record := b.get(saved.header.Get("Location")).body
	assert.Contains(t, record, "written after the photo")
	assert.Regexp(t, `src="/photos/\d+`, record)
}

// hearOfAFollow reads a few bytes of an answer that stays open for an hour, so anything that buffers it fails.
func hearOfAFollow(t *testing.T, mina, jun *browser) {
	t.Helper()
	stream := mina.open(http.MethodGet, "/events", "", nil)
	defer stream.Body.Close()
	assert.Equal(t, 2, stream.ProtoMajor)
	lines := bufio.NewScanner(stream.Body)
	await := func(want string) {
		for lines.Scan() {
			if lines.Text() == want {
				return
			}
		}
		t.Fatalf("the event stream ended before %q: %v", want, lines.Err())
	}
	await("retry: 2000")
	require.Equal(t, http.StatusSeeOther, jun.send(http.MethodPut, "/people/mina/follow", "", nil).status)
	await("event: inbox")
}

// runOutOfGuesses shows whose address the site counts: each may try ten wrong passwords for an account.
func runOutOfGuesses(t *testing.T, guesser, neighbour *browser) {
	t.Helper()
	for i := range 10 {
		guesser.header.Set("X-Forwarded-For", fmt.Sprint("192.0.2.", i))
		require.Equal(t, http.StatusUnprocessableEntity, guesser.signIn("jun", "not the password"))
	}
	guesser.header.Set("X-Forwarded-For", "192.0.2.10")
	assert.Equal(t, http.StatusTooManyRequests, guesser.signIn("jun", password), "a forged address was believed")
	neighbour.header.Set("X-Forwarded-For", "127.0.0.2")
	assert.Equal(t, http.StatusSeeOther, neighbour.signIn("jun", password), "two addresses share a limit")
}
