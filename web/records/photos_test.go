package records_test

import (
	"image/jpeg"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/platform/config"
	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
	"pastime/web/webtest"
)

// album is someone about to add photos to today's record.
type album struct {
	site *webtest.Site
	mina *webtest.Client
	day  string
}

func newAlbum(t *testing.T, changes ...func(*config.Config)) album {
	t.Helper()
	site := webtest.New(t, changes...)
	mina := site.Member("mina")
	return album{site, mina, ui.DayPath(site.Hobby(mina.Viewer, "Sketching", hobby.Private), site.Today(mina.Viewer))}
}

func (a album) send(pictures [][]byte, fields ...string) *webtest.Response {
	var files []webtest.File
	for _, data := range pictures {
		files = append(files, webtest.File{Field: "photos", Name: "my-home.jpg", Data: data})
	}
	return a.mina.Upload(a.day, files, append(fields, "_method", "PUT")...)
}

func storedFiles(t *testing.T, site *webtest.Site) (n int) {
	t.Helper()
	for file, err := range site.Files.List(t.Context()) {
		require.NoError(t, err)
		if strings.HasSuffix(file.Key, ".jpg") {
			n++
		}
	}
	return n
}

func TestAPhotoIsUprightBareAndOnlyForItsAudience(t *testing.T) {
	t.Parallel()
	a := newAlbum(t)
	page := a.send([][]byte{picturetest.SidewaysJPEG(t)}, "alt", `The "ridge"`).Follow()
	image := page.Find(".photos img")
	assert.Equal(t, []string{`The "ridge"`, "40", "80", "lazy"},
		[]string{image.AttrOr("alt", ""), image.AttrOr("width", ""), image.AttrOr("height", ""), image.AttrOr("loading", "")})

	joon := a.site.Member("joon")
	for _, path := range []string{image.AttrOr("src", ""), image.AttrOr("src", "") + "?size=thumb"} {
		file := a.mina.Get(path).OK()
		size, err := jpeg.DecodeConfig(strings.NewReader(file.Body))
		require.NoError(t, err)
		assert.Equal(t, []int{40, 80}, []int{size.Width, size.Height})
		assert.NotRegexp(t, "Exif|my-home|"+picturetest.Camera, file.Body)
		a.mina.With("If-None-Match", file.Header.Get("ETag")).Get(path).Is(304)
		joon.With("If-None-Match", file.Header.Get("ETag")).Get(path).Is(404)
		a.site.Visitor().Get(path).Is(404)
	}
}

func TestAHEICPhotoIsStoredAsAnUprightBareJPEG(t *testing.T) {
	t.Parallel()
	a := newAlbum(t)
	page := a.send([][]byte{picturetest.SidewaysHEIC(t)}).Follow()

	file := a.mina.Get(page.Find(".photos img").AttrOr("src", "")).OK()
	size, err := jpeg.DecodeConfig(strings.NewReader(file.Body))
	require.NoError(t, err)
	assert.Equal(t, []int{40, 80}, []int{size.Width, size.Height})
	assert.NotRegexp(t, "Exif|"+picturetest.Camera, file.Body)
}

func TestARefusedPhotoKeepsTheNote(t *testing.T) {
	t.Parallel()
	a := newAlbum(t)
	small := picturetest.JPEG(t, 8, 8)
	for _, c := range []struct {
		pictures [][]byte
		status   int
		reason   string
	}{
		{[][]byte{picturetest.HEIC()}, 422, "damaged"},
		{[][]byte{picturetest.HugePNG()}, 422, "100 megapixels"},
		{[][]byte{small, []byte("<svg/>")}, 422, "not a JPEG"},
		{[][]byte{small, small, small, small, small}, 422, "at most 4"},
		{[][]byte{make([]byte, photo.MaxBytes+1)}, 413, "25 MB"},
	} {
		page := a.send(c.pictures, "note", "The ridge").Is(c.status)
		assert.Contains(t, page.Text("#photos-fault"), c.reason)
		assert.Equal(t, []string{"The ridge", "0/1"}, []string{page.Text("#note"), page.Mark("data-today")})
	}
}

func TestARecordHoldsFourPhotosAndUnusedFilesAreSwept(t *testing.T) {
	t.Parallel()
	a := newAlbum(t)
	var five [][]byte
	for i := range 5 {
		five = append(five, picturetest.JPEG(t, 10+i, 10))
	}
	for range 2 {
		assert.Equal(t, 4, a.send(five[:4]).Follow().Find(".photos img").Length())
	}
	form := a.send(five[4:]).Is(422)
	first, second := form.Find("[name=remove_photo]").Eq(0).AttrOr("value", ""), form.Find("[name=remove_photo]").Eq(1).AttrOr("value", "")

	page := a.send(five[4:], "remove_photo", first, "alt_"+second, "Now first").Follow()
	assert.Equal(t, "Now first", page.Attr(".photos img", "alt"))
	avatar := a.mina.Upload("/settings/avatar", []webtest.File{{Field: "avatar", Name: "me.jpg", Data: five[0]}}).Follow().Attr("img.avatar", "src")

	require.NoError(t, a.site.Jobs.Run(t.Context(), "photo-sweep"))
	assert.Equal(t, 2*6, storedFiles(t, a.site), "the removed photo waits")
	a.site.Env.Clock.Add(photo.UnusedWait)
	require.NoError(t, a.site.Jobs.Run(t.Context(), "photo-sweep"))
	assert.Equal(t, 2*5, storedFiles(t, a.site))

	mina := a.site.As(a.mina.Viewer)
	mina.Get(page.Attr(".photos img", "src")).OK()
	mina.Get(avatar).OK()
	mina.Delete("/settings/avatar").Follow()
	mina.Get(avatar).Is(404)
}

func TestTheFormSendsItsFilesAfterItsTextAndAudience(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)

	fields := g.Get(g.Day(0)).Find("#record-form").Find("#note, #audience, #photos")

	assert.Equal(t, 3, fields.Length())
	assert.True(t, fields.Last().Is("#photos"))
}

func TestOnlyAnAddressThatAPageGaveOutMayBeKept(t *testing.T) {
	t.Parallel()
	a := newAlbum(t)
	page := a.send([][]byte{picturetest.JPEG(t, 1000, 2000)}, "audience", "public").Follow()
	given, joon := page.Attr(".photos img", "src"), a.site.Member("joon")
	assert.Equal(t, given+"?size=thumb 320w, "+given+" 800w", page.Attr(".photos img", "srcset"))

	for _, address := range []string{given, given + "?size=thumb"} {
		header := joon.Get(address).OK().Header
		assert.Equal(t, "private, max-age=2592000, immutable", header.Get("Cache-Control"))
		assert.Contains(t, header.Get("Vary"), "Accept")
	}
	for _, guessed := range []string{"/photos/1", "/photos/1/aaaaaaaaaaaa", given[:len(given)-1]} {
		assert.Equal(t, "private, no-cache", joon.Get(guessed).OK().Header.Get("Cache-Control"))
	}

	a.send(nil, "audience", "private").Location()
	joon.Get(given).Is(404)
}
