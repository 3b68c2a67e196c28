package argon

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"
)

var cheap = cost{memoryKiB: 8, passes: 1, lanes: 1}

func TestAHashMadeAtAnotherCostStillMatches(t *testing.T) {
	t.Parallel()
	h := NewHasher()
	stored, err := h.hash(t.Context(), "right", []byte("some salt"), cheap)
	require.NoError(t, err)
	for password, want := range map[string]bool{"right": true, "wrong": false} {
		matches, err := h.Matches(t.Context(), password, stored)
		require.NoError(t, err)
		require.Equal(t, want, matches, password)
	}
}

func TestADamagedHashIsAnError(t *testing.T) {
	t.Parallel()
	for _, costAndSalt := range []string{"m=x$c2FsdA", "m=8,t=1,p=1$!", "m=8,t=0,p=1$c2FsdA", "m=8,t=1,p=0$c2FsdA"} {
		_, err := NewHasher().Matches(t.Context(), "any", "$argon2id$v=19$"+costAndSalt+"$a2V5")
		require.ErrorContains(t, err, "damaged", costAndSalt)
	}
}

func TestNothingIsHashedWhileEverySlotIsTaken(t *testing.T) {
	t.Parallel()
	h := NewHasher()
	for range cap(h.slots) {
		h.slots <- struct{}{}
	}
	left, leave := context.WithCancel(t.Context())
	leave()
	_, err := h.hash(left, "any", []byte("some salt"), cheap)
	require.ErrorIs(t, err, context.Canceled)

	<-h.slots
	for range 2 { // A slot is given back after use.
		_, err = h.hash(t.Context(), "any", []byte("some salt"), cheap)
		require.NoError(t, err)
	}
}
