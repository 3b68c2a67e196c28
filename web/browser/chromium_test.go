package browser

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"

	"pastime/internal/platform/testenv"
)

var stopChromium = func() {}

func TestMain(m *testing.M) {
	defer func() { stopChromium() }()
	testenv.Main(m)
}

// The first two are chromedp's own. With the others, each window starts renderers that nothing uses.
const unusedFeatures = "Translate,BlinkGenPropertyTrees," +
	"InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"

// chromium starts the one browser that the tests share. Each has a profile of its own in it.
var chromium = sync.OnceValues(func() (context.Context, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-features", unusedFeatures),
		chromedp.Flag("no-sandbox", os.Getuid() == 0)) // Chromium's sandbox refuses root.
	ctx, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stopBrowser := chromedp.NewContext(ctx)
	stopChromium = func() {
		stopBrowser()
		stopAllocator()
	}
	return ctx, chromedp.Do(ctx)
})
