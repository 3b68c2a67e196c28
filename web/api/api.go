// Package api serves the JSON API. Its handlers call the same services as the pages do, and its OpenAPI document
// is generated from their types. Package web has checked the token by the time that one runs.
package api

import (
	"net/http"

	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/challenge"
	"pastime/internal/club"
	"pastime/internal/comment"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/progress"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/stats"
	"pastime/web/request"
)

// Prefix starts each of the API's paths.
const Prefix = "/api/v1"

// Handlers is the services that this area uses.
type Handlers struct {
	Accounts   *account.Service
	Hobbies    *hobby.Service
	Records    *record.Service
	Cards      *card.Service
	Photos     *photo.Service
	Progress   *progress.Service
	Stats      *stats.Service
	Feed       *feed.Service
	Reactions  *reaction.Service
	Comments   *comment.Service
	Clubs      *club.Service
	Challenges *challenge.Service

	URL string // the site's public address
}

// Routes lists the operations, and the document that describes them.
func (h *Handlers) Routes() []request.Route {
	const get, post, put, remove = http.MethodGet, http.MethodPost, http.MethodPut, http.MethodDelete
	t := newTable(h.URL)
	answer(t, op(get, "/me", "getMe", "Who the token is for"), h.me)
	answer(t, op(get, "/today", "getToday", "Today's badge, and how each hobby stands"), h.today)

	answer(t, op(get, "/hobbies", "listHobbies", "Your hobbies, archived ones too"), h.listHobbies)
	answer(t, creates(op(post, "/hobbies", "createHobby", "Start a hobby")), h.createHobby)
	answer(t, op(get, "/hobbies/{id}", "getHobby", "A hobby"), h.getHobby)
	answer(t, op(put, "/hobbies/{id}", "updateHobby", "Change, pause or archive a hobby"), h.updateHobby)
	act(t, op(remove, "/hobbies/{id}", "deleteHobby", "Delete a hobby with all its records"), h.deleteHobby)
	answer(t, op(get, "/hobbies/{id}/stats", "getStats", "A hobby's statistics"), h.stats)

	answer(t, op(get, "/hobbies/{id}/days", "listDays", "A hobby's records, the latest day first"), h.listDays)
	answer(t, op(get, "/hobbies/{id}/days/{day}", "getDay", "Your record of a day"), h.getDay)
	answer(t, op(put, "/hobbies/{id}/days/{day}", "saveDay", "Record a day, or change its record"), h.saveDay)
	act(t, op(remove, "/hobbies/{id}/days/{day}", "deleteDay", "Delete a day's record"), h.deleteDay)
	answer(t, op(post, "/hobbies/{id}/days/{day}/additions", "addToDay", "Add minutes or an amount to a day"), h.add)
	answer(t, op(post, "/hobbies/{id}/days/{day}/photos", addPhotos, "Add photos to a day"), h.addPhotos)
	register(t, givesPicture(op(get, "/photos/{id}", "getPhoto", "A photo")), h.getPhoto)

	answer(t, op(get, "/hobbies/{id}/timer", "getTimer", "A hobby's timer"), h.getTimer)
	answer(t, op(put, "/hobbies/{id}/timer", "startTimer", "Start the timer, unless it is running"), h.startTimer)
	answer(t, op(remove, "/hobbies/{id}/timer", "stopTimer", "Stop the timer, and add its minutes"), h.stopTimer)

	answer(t, op(get, "/feed", "getFeed", "A page of a feed"), h.feed)
	answer(t, op(get, "/records/{id}", "getRecord", "A record"), h.getRecord)
	act(t, op(remove, "/records/{id}", "deleteRecord", "Delete one of your records"), h.deleteRecord)
	answer(t, op(put, "/records/{id}/reaction", "react", "React to a record"), h.react)
	answer(t, op(remove, "/records/{id}/reaction", "withdrawReaction", "Take your reaction back"), h.withdraw)
	answer(t, op(get, "/records/{id}/reactions", "listReactions", "Who reacted to a record"), h.listReactions)
	answer(t, op(get, "/records/{id}/comments", "listComments", "A record's comments, each followed by its replies"), h.listComments)
	answer(t, creates(op(post, "/records/{id}/comments", "addComment", "Comment, or reply")), h.addComment)
	answer(t, op(put, "/comments/{id}", "editComment", "Change one of your comments"), h.editComment)
	act(t, op(remove, "/comments/{id}", "deleteComment", "Delete your comment, or one on your record"), h.deleteComment)

	answer(t, op(get, "/clubs", "listClubs", "Your clubs"), h.listClubs)
	answer(t, creates(op(post, "/clubs", "createClub", "Start a club")), h.createClub)
	answer(t, op(get, "/clubs/{id}", "getClub", "A club that you are in, or that is listed"), h.getClub)
	answer(t, op(get, "/clubs/{id}/feed", "getClubFeed", "What is shared with a club"), h.clubFeed)
	answer(t, op(get, "/clubs/{id}/members", "listMembers", "A club's members"), h.listMembers)
	answer(t, op(post, "/clubs/{id}/members", "joinClub", "Join a listed club, or ask to"), h.joinClub)
	act(t, op(remove, "/clubs/{id}/members/{username}", "removeMember", "Leave a club, or remove a member"), h.removeMember)
	answer(t, op(put, "/join/{token}", "acceptInvitation", "Join a club by its link"), h.acceptInvitation)
	answer(t, op(get, "/clubs/{id}/challenges", "listChallenges", "A club's challenges, the latest first"), h.listChallenges)
	answer(t, op(get, "/challenges/{id}", "getChallenge", "A challenge, and how far it has come"), h.getChallenge)
	return append(t.routes, t.documentRoute())
}
