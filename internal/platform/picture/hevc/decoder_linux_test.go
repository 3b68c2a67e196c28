package hevc

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/picture/picturetest"
)

// decodePlain returns the planes of a picture of 128 × 64.
func decodePlain(t *testing.T, d *Decoder) ([]byte, error) {
	t.Helper()
	body := func(kind string) []byte {
		file := picturetest.EncodedHEIC(t, "plain")
		box := file[bytes.Index(file, []byte(kind))-4:]
		return box[8:binary.BigEndian.Uint32(box)]
	}
	data, planes := body("mdat"), make([]byte, 3*128*64)
	answer, err := d.Decode(body("hvcC"), bytes.NewReader(data), int64(len(data)))
	if err == nil {
		_, err = io.ReadFull(answer, planes)
	}
	return planes, err
}

func TestAChildDecodesWithinLimitsUntilItIsCancelled(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	d, err := Start(ctx, 8<<20, time.Minute)
	require.NoError(t, err)
	defer d.Close()

	about := func(name string) string {
		text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", d.child.Process.Pid, name))
		require.NoError(t, err)
		return string(text)
	}
	assert.Equal(t, strings.Join(childEnvironment, "\x00")+"\x00", about("environ"))
	assert.Regexp(t, `(?s)cpu time +180 +180 .*data size +\d+ +\d+ .*core file size +0 +0 `, about("limits"))

	planes, err := decodePlain(t, d)
	require.NoError(t, err)
	redness := planes[2*128*64:]
	assert.InDelta(t, redness[16*128+96], redness[96], 2, "the edge has the colour of the rest")

	cancel()
	_, err = io.ReadAll(d.out) // It ends only when the child does.
	require.NoError(t, err)
}

func TestAChildCannotOutgrowItsArena(t *testing.T) {
	t.Parallel()
	d, err := Start(t.Context(), 256<<10, time.Minute)
	require.NoError(t, err)
	_, err = decodePlain(t, d)
	d.Close()
	require.Error(t, err)
	assert.Contains(t, string(d.stderr.text), "libheif's")
}

func TestAPicturesTimeRunsFromWhenItsChildIsReady(t *testing.T) {
	t.Parallel()
	d, err := Start(t.Context(), 8<<20, 0)
	require.NoError(t, err)
	defer d.Close()

	_, err = io.ReadAll(d.out) // It ends only when the child does.
	assert.ErrorIs(t, d.Explain(err), ErrTooSlow)
}

func TestAChildThatCannotStartIsAFailureOfTheMachine(t *testing.T) {
	t.Parallel()
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Start(ended, 8<<20, time.Minute)
	assert.ErrorIs(t, err, ErrCannotStart)
}

func TestOnlyAChildThatRanOutOfTimeIsTooSlow(t *testing.T) {
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	assert.ErrorIs(t, (&Decoder{ended: late.Err}).Explain(io.EOF), ErrTooSlow)
	assert.ErrorIs(t, (&Decoder{ended: t.Context().Err}).Explain(io.EOF), io.EOF)
}
