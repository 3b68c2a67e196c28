package connections_test

import (
	"testing"

	"pastime/internal/platform/testenv"
)

func TestMain(m *testing.M) { testenv.Main(m) }
