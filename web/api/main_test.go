package api_test

import (
	"fmt"
	"testing"

	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/testenv"
	"pastime/internal/token"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

// scene is someone with a private hobby, their browser, and a program that may write for them.
type scene struct {
	*webtest.Site
	mina, program *webtest.Client
	hobbyID       int64
	hobby, today  string // paths of the API
}

func newScene(t *testing.T, changes ...func(*config.Config)) scene {
	t.Helper()
	s := scene{Site: webtest.New(t, changes...)}
	s.mina = s.Member("mina")
	s.program, s.hobbyID = s.Program(s.mina.Viewer, token.Write), s.Hobby(s.mina.Viewer, "Guitar", hobby.Private)
	s.hobby = fmt.Sprint("/api/v1/hobbies/", s.hobbyID)
	s.today = s.hobby + "/days/today"
	return s
}
