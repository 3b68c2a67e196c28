package blob_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/blob"
)

const key = "k3j5h2-display.jpg"

// testContract holds a kind of store to the promises of blob.Store.
func testContract(t *testing.T, empty func(*testing.T) blob.Store) {
	t.Helper()
	for name, test := range map[string]func(*testing.T, blob.Store){
		"the last put is read back":            lastPutIsReadBack,
		"a file can be read from any position": fileSeeks,
		"a reader never sees half a put":       putIsAtomic,
		"a missing key is known at open":       missingIsKnownAtOpen,
		"deleting twice changes nothing":       deleteIsIdempotent,
		"a sweep may delete as it lists":       sweepDeletesAsItLists,
		"a list may be left early":             listStops,
		"a cancelled list ends in an error":    cancelledListFails,
		"a malformed key is refused":           malformedKeyIsRefused,
	} {
		t.Run(name, func(t *testing.T) { test(t, empty(t)) })
	}
}

func put(t *testing.T, s blob.Store, keys ...string) {
	t.Helper()
	for _, key := range keys {
		require.NoError(t, s.Put(t.Context(), key, []byte("0123456789")))
	}
}

func read(t *testing.T, s blob.Store, key string) []byte {
	t.Helper()
	file, err := s.Open(t.Context(), key)
	require.NoError(t, err)
	data, err := io.ReadAll(file)
	require.NoError(t, err)
	require.NoError(t, file.Close())
	return data
}

func list(t *testing.T, s blob.Store) (keys []string) {
	t.Helper()
	for object, err := range s.List(t.Context()) {
		require.NoError(t, err)
		keys = append(keys, object.Key)
	}
	return keys
}

func lastPutIsReadBack(t *testing.T, s blob.Store) {
	t.Helper()
	for _, data := range []string{"the first", "", "later"} {
		require.NoError(t, s.Put(t.Context(), key, []byte(data)))
		assert.Equal(t, data, string(read(t, s, key)))
	}
	assert.Equal(t, []string{key}, list(t, s))
}

func fileSeeks(t *testing.T, s blob.Store) {
	t.Helper()
	put(t, s, key)
	file, err := s.Open(t.Context(), key)
	require.NoError(t, err)
	_, err = file.Seek(-3, io.SeekEnd)
	require.NoError(t, err)
	tail, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, "789", string(tail))
	assert.NoError(t, file.Close())
}

func putIsAtomic(t *testing.T, s blob.Store) {
	t.Helper()
	const size = 200_000
	require.NoError(t, s.Put(t.Context(), key, make([]byte, size)))
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() {
		for i := range byte(10) {
			assert.NoError(t, s.Put(t.Context(), key, bytes.Repeat([]byte{i}, size)))
		}
	})
	for range 30 {
		data := read(t, s, key)
		require.Len(t, data, size)
		require.Equal(t, size, bytes.Count(data, data[:1]))
	}
}

func missingIsKnownAtOpen(t *testing.T, s blob.Store) {
	t.Helper()
	_, err := s.Open(t.Context(), key)
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.Empty(t, list(t, s))
}

func deleteIsIdempotent(t *testing.T, s blob.Store) {
	t.Helper()
	put(t, s, "aa.jpg", "bb.jpg", "cc.jpg")
	for range 2 {
		require.NoError(t, s.Delete(t.Context(), "aa.jpg", "never.jpg", "bb.jpg"))
		assert.Equal(t, []string{"cc.jpg"}, list(t, s))
	}
}

func sweepDeletesAsItLists(t *testing.T, s blob.Store) {
	t.Helper()
	for i := range 20 {
		put(t, s, fmt.Sprintf("k%d.jpg", i))
	}
	swept := 0
	for object, err := range s.List(t.Context()) {
		require.NoError(t, err)
		assert.EqualValues(t, 10, object.Size)
		require.NoError(t, s.Delete(t.Context(), object.Key))
		swept++
	}
	assert.Equal(t, 20, swept)
	assert.Empty(t, list(t, s))
}

func listStops(t *testing.T, s blob.Store) {
	t.Helper()
	put(t, s, "aa.jpg", "bb.jpg")
	assert.NotPanics(t, func() {
		for _, err := range s.List(t.Context()) {
			assert.NoError(t, err)
			break
		}
	})
}

func cancelledListFails(t *testing.T, s blob.Store) {
	t.Helper()
	put(t, s, key)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var last error
	for _, err := range s.List(ctx) {
		last = err
	}
	assert.ErrorIs(t, last, context.Canceled)
}

func malformedKeyIsRefused(t *testing.T, s blob.Store) {
	t.Helper()
	for _, bad := range []string{"", "a", "..", "..a", "../a", "aa/../../b", "/aa", `aa\b`, "AA.jpg", "aa\n"} {
		assert.ErrorIs(t, s.Put(t.Context(), bad, nil), fs.ErrInvalid)
		assert.ErrorIs(t, s.Delete(t.Context(), bad), fs.ErrInvalid)
		_, err := s.Open(t.Context(), bad)
		assert.ErrorIs(t, err, fs.ErrInvalid)
	}
}
