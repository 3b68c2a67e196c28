package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/picture/picturetest"
	"pastime/views/ui"
)

func TestALargePhotoIsShrunkUprightBeforeItIsSent(t *testing.T) {
	t.Parallel()
	b, _ := onDayForm(t)
	small := picturetest.SidewaysJPEG(t)
	exif := small[2 : 4+int(small[4])<<8+int(small[5])]
	large := picturetest.JPEG(t, 3200, 1600)
	b.choose("#photos", "a.jpg", append(append(large[:2:2], exif...), large[2:]...))
	eval[bool](b, `!document.addEventListener("htmx:beforeSend", async ({ detail }) => {
		detail.requestConfig.formData.has("photos") && sessionStorage.setItem("size", detail.requestConfig.formData.get("photos").size);
	})`)

	b.click("#record-form .primary")

	b.until(`document.querySelector(".photos img")?.naturalHeight > document.querySelector(".photos img")?.naturalWidth`)
	assert.Less(t, eval[int](b, `Number(sessionStorage.getItem("size") ?? 1e9)`), len(large)/2)
	assert.Equal(t, 1, b.site.Env.Count(t, `SELECT count(*) FROM photos WHERE width = 800 AND height = 1600`))
}

func TestInstallingIsOfferedAfterASecondStickerAndCanBeTurnedDown(t *testing.T) {
	t.Parallel()
	p := newPhone(t)
	p.mina.Put(ui.DayPath(p.guitar, p.today-1)).Location()
	p.beforeEachPage(`navigator.standalone = false`) // as on an iPhone
	p.visit("/")
	p.sees("[data-install][hidden]")

	p.click("[data-hobby] .primary")

	p.reads("[data-install]:not([hidden])", "Add to Home Screen")
	p.do(chromedp.Focus(chromedp.CSS("[data-install-never]")), chromedp.KeyEvent("\r"))
	p.visit("/")
	p.sees("[data-install][hidden]")
	p.visit("/settings")
	p.sees("[data-install]:not([hidden])")
}
