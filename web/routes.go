package web

import (
	"slices"

	"pastime/web/request"
)

// Resources lists every page and action. One with no Access is for people who are signed in.
func (s *Server) Resources() []request.Resource {
	return slices.Concat(s.ownResources(), s.peopleResources(), s.discoveryResources())
}

// ownResources are a person's account, hobbies and records.
func (s *Server) ownResources() []request.Resource {
	const readers, anyone = request.Readers, request.Anyone
	return []request.Resource{
		{Path: "/", Access: readers, Get: s.home},
		{Path: "/today", Get: s.badge},

		{Path: "/signup", Access: anyone, Get: s.signUpForm, Post: s.signUp},
		{Path: "/login", Access: anyone, Get: s.signInForm, Post: s.signIn},
		{Path: "/logout", Access: anyone, Post: s.signOut},
		{Path: "/settings", Get: s.settings},

		{Path: "/hobbies", Post: s.createHobby},
		{Path: "/hobbies/new", Get: s.newHobby},
		{Path: "/hobbies/:id", Get: s.showHobby},
		{Path: "/hobbies/:id/days", Get: s.pickDay},
		{Path: "/hobbies/:id/days/:day", Get: s.dayForm, Put: s.saveDay},

		{Path: "/records/:id", Access: readers, Get: s.showRecord, Delete: s.deleteRecord},
	}
}
