package web_test

import (
	"testing"

	"pastime/internal/hobby"
	"pastime/internal/platform/config"
	"pastime/internal/platform/testenv"
	"pastime/web/webtest"
)

func TestMain(m *testing.M) { testenv.Main(m) }

const password = "a long password"

func withRateLimits(c *config.Config) { c.RateLimits = "on" }

// shares gives someone a public hobby with a record of today.
func shares(site *webtest.Site, author *webtest.Client, note string) (hobbyID, recordID int64) {
	hobbyID = site.Hobby(author.Viewer, "Guitar", hobby.Public)
	return hobbyID, site.Record(author.Viewer, hobbyID, site.Today(author.Viewer), note)
}

func signUp(site *webtest.Site, username string) *webtest.Client {
	browser := site.Visitor()
	browser.Post("/signup", "username", username, "password", password).Location()
	return browser
}
