package convoy_test

import (
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"

	"pastime/internal/platform/convoy"
)

func TestThoseWhoFindEveryLaneTakenGoTogether(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		road := convoy.Road[int]{}
		sent, arrive, returned := make(chan []int, 5), make(chan struct{}), make(chan int, 5)
		for item := range 5 {
			go func() {
				road.Send(item, func(items []int) { sent <- items; <-arrive })
				returned <- item
			}()
			synctest.Wait()
		}
		assert.Equal(t, [][]int{{0}, {1}}, [][]int{<-sent, <-sent})
		assert.Empty(t, sent)

		arrive <- struct{}{}
		synctest.Wait()
		assert.Equal(t, []int{2, 3, 4}, <-sent)
		assert.Len(t, returned, 1, "nobody returns before their item has arrived")

		close(arrive)
		synctest.Wait()
		assert.Len(t, returned, 5)
	})
}
