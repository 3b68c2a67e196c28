package record_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"pastime/cmd/site/app/apptest"
	"pastime/internal/account"
	"pastime/internal/hobby"
	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }

func TestARecordTakesItsHobbysAudience(t *testing.T) {
	t.Parallel()
	site := apptest.New(t)
	mina := site.Person("mina")
	id := site.Record(mina, site.Hobby(mina, "Guitar", hobby.Public), site.Today(mina), "First F chord")

	card, err := site.Records.Card(t.Context(), account.Viewer{}, id)
	require.NoError(t, err)
	require.Equal(t, hobby.Public, card.Audience)
	require.Equal(t, "First F chord", card.Note)
}
