package config_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"pastime/internal/platform/config"
)

func TestTooLittlePhotoMemoryIsRefusedWithTheLeastThatWorks(t *testing.T) {
	t.Parallel()
	c := config.Config{Addr: ":8080", Timezone: "UTC", DataDir: "data", PhotoMemory: 64e6}
	err := c.Complete()
	require.ErrorContains(t, err, "PASTIME_PHOTO_MEMORY: 64MB")

	require.NoError(t, c.PhotoMemory.UnmarshalText(regexp.MustCompile(`\d+MB$`).Find([]byte(err.Error()))))
	assert.NoError(t, c.Complete())
	c.PhotoMemory--
	assert.Error(t, c.Complete())
}
