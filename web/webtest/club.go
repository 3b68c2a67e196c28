package webtest

import (
	"testing"

	"pastime/internal/platform/config"
	"pastime/internal/platform/day"
	"pastime/views/ui"
)

// Sketchers is a club by invitation, which Mina organises and Ben is in. Each has linked a private hobby to it.
type Sketchers struct {
	*Site
	Mina, Ben  *Client
	Hers, His  int64 // the hobbies
	ID         int64
	Path, Link string
}

// NewSketchers returns a new site with that scene.
func NewSketchers(tb testing.TB, changes ...func(*config.Config)) Sketchers {
	tb.Helper()
	s := Sketchers{Site: New(tb, changes...)}
	s.Mina, s.Ben = s.Member("mina"), s.Member("ben")
	s.ID = s.Club(s.Mina.Viewer, "Sketchers", s.Ben.Viewer)
	s.Hers, s.His = s.ClubHobby(s.Mina.Viewer, "Sketching", s.ID), s.ClubHobby(s.Ben.Viewer, "Drawing", s.ID)
	s.Path = ui.ClubPath(s.ID)
	s.Link = s.Mina.Get(s.Path).Mark("data-invitation")
	return s
}

// Joiner makes an account, and has it join by the club's first link.
func (s Sketchers) Joiner(username string) *Client {
	s.tb.Helper()
	joiner := s.Member(username)
	joiner.Put(s.Link).Location()
	return joiner
}

// Day returns the address of a hobby's day that lies so many days before Mina's today.
func (s Sketchers) Day(hobbyID int64, ago day.Date) string {
	return ui.DayPath(hobbyID, s.Today(s.Mina.Viewer)-ago)
}

// Shared returns the records in the club's feed, as someone sees it.
func (s Sketchers) Shared(viewer *Client) []int64 {
	s.tb.Helper()
	return viewer.Get(s.Path + "/feed").OK().AllIDs("data-record")
}

// Challenge has Mina start one, from so many days ago until so many days ahead, and returns its address.
func (s Sketchers) Challenge(ago, ahead day.Date, fields ...string) string {
	s.tb.Helper()
	today := s.Today(s.Mina.Viewer)
	return s.Mina.Post(s.Path+"/challenges", append(fields, "name", "Windows", "first", (today-ago).String(), "last", (today+ahead).String())...).Location()
}
