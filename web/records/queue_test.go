package records_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"pastime/web/webtest"
)

func TestAQueuedRecordIsSavedOnceWhateverHappensToItsDay(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	queue := g.HTMX().With("HX-Target", "queue")

	queue.Put(g.Day(1), "once", "key", "note", "Offline").OK()
	g.Put(g.Day(1), "note", "Corrected").Location()
	queue.Put(g.Day(1), "once", "key", "note", "Offline").OK()
	assert.Equal(t, "Corrected", g.Get(g.Day(1)).Text("#note"))

	g.Delete(g.Put(g.Day(1)).Location()).Location()
	queue.Put(g.Day(1), "once", "key", "note", "Offline").OK()
	assert.Equal(t, "0", g.Page().Mark("data-stickers"))

	for range 2 {
		queue.Post(g.Day(0)+"/additions", "once", "key", "minutes", "10").OK()
	}
	assert.Equal(t, "10", g.Get(g.Day(0)).Attr("#minutes", "value"))
}

func TestTheQueueIsToldInWordsWhyARecordIsRefused(t *testing.T) {
	t.Parallel()
	g := webtest.NewGuitar(t)
	queue, version := g.HTMX().With("HX-Target", "queue"), g.Get(g.Day(0)).Attr("[name=version]", "value")
	g.Put(g.Day(0), "note", "From the laptop").Location()

	assert.Contains(t, queue.Put(g.Day(0), "once", "a", "version", version, "note", "From the phone").Is(409).Body, "From the laptop")
	assert.Contains(t, queue.Put(g.Day(0), "once", "a", "minutes", "9999").Is(422).Body, "1440")
	g.Delete(g.Path).Location()
	assert.Contains(t, queue.Put(g.Day(0), "once", "a").Is(404).Body, "has been deleted")
}
