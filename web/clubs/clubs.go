// Package clubs serves clubs, the ways in and out of them, and their challenges.
package clubs

import (
	"net/http"

	"pastime/internal/auth"
	"pastime/internal/challenge"
	"pastime/internal/club"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	view "pastime/views/clubs"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Clubs      *club.Service
	Challenges *challenge.Service
	Hobbies    *hobby.Service
	Feed       *feed.Service
	Auth       *auth.Service

	ByInvitation bool // Signing up takes an invitation, which an admin may let a club's link be.
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	picture := request.Upload{Files: 1, Bytes: photo.MaxBytes}
	return []request.Route{
		{Path: "/clubs", Get: h.list, Post: h.create},
		{Path: "/clubs/new", Get: newForm},
		{Path: "/clubs/:id", Access: request.Readers, Get: h.show, Put: h.update, Delete: h.delete, Upload: picture, Timeout: request.UploadTimeout},
		{Path: "/clubs/:id/edit", Get: h.editForm},
		{Path: "/clubs/:id/picture", Access: request.Readers, Get: h.picture},
		{Path: "/clubs/:id/feed", Get: h.feed, List: true},
		{Path: "/clubs/:id/photos", Get: h.wall, List: true},
		{Path: "/clubs/:id/records/:record", Delete: h.takeOut},
		{Path: "/clubs/:id/hobbies", Get: h.hobbiesForm, Post: h.link},
		{Path: "/clubs/:id/hobbies/:hobby", Delete: h.unlink},
		{Path: "/clubs/:id/mute", Put: h.mute, Delete: h.mute},

		{Path: "/clubs/:id/members", Get: h.people(club.Members), Post: h.join},
		{Path: "/clubs/:id/members/:username", Delete: h.remove},
		{Path: "/clubs/:id/organisers/:username", Put: h.appoint, Delete: h.appoint},
		{Path: "/clubs/:id/requests", Get: h.people(club.Requests)},
		{Path: "/clubs/:id/requests/:username", Put: h.approve, Delete: h.endRequest},
		{Path: "/clubs/:id/bans", Get: h.people(club.Removals), Post: h.banNamed},
		{Path: "/clubs/:id/bans/:username", Put: h.ban, Delete: h.forgive},

		{Path: "/clubs/:id/invitation", Get: h.invitation, Post: h.replaceInvitation},
		{Path: "/join/:token", Access: request.Anyone, Get: h.invited, Post: h.accept, Put: h.accept},
		{Path: "/join/:token/picture", Access: request.Anyone, Get: h.invitedPicture},

		{Path: "/clubs/:id/challenges", Get: h.listChallenges, Post: h.createChallenge},
		{Path: "/clubs/:id/challenges/new", Get: h.newChallenge},
		{Path: "/challenges/:id", Get: h.showChallenge, Put: h.updateChallenge, Delete: h.deleteChallenge},
		{Path: "/challenges/:id/edit", Get: h.editChallenge},
		{Path: "/challenges/:id/part", Put: h.takePart, Delete: h.takePart},
	}
}

// puts tells the PUT of a route from its DELETE.
func puts(r *request.Request) bool { return r.Method() == http.MethodPut }

// heading reads what stands above each of the tabs of one of the viewer's clubs.
func (h *Handlers) heading(r *request.Request) (view.Heading, error) {
	c, err := h.Clubs.AsMember(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return view.Heading{}, err
	}
	return h.headingOf(r, c)
}

func (h *Handlers) headingOf(r *request.Request, c club.Club) (head view.Heading, err error) {
	if head.Club = c; c.Organiser {
		head.Invitation, err = h.Clubs.Invitation(r.Context(), r.Viewer, c.ID)
	}
	return head, err
}
