// Package records serves a day's form, its additions and the timer, and a record's page, with its photos, comments, reactions and bookmarks.
package records

import (
	"pastime/internal/bookmark"
	"pastime/internal/card"
	"pastime/internal/challenge"
	"pastime/internal/club"
	"pastime/internal/comment"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/progress"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Records    *record.Service
	Cards      *card.Service
	Hobbies    *hobby.Service
	Progress   *progress.Service
	Photos     *photo.Service
	Comments   *comment.Service
	Reactions  *reaction.Service
	Bookmarks  *bookmark.Service
	Clubs      *club.Service
	Challenges *challenge.Service
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/hobbies/:id/days", Get: h.pickDay},
		{Path: "/hobbies/:id/today", Get: h.openToday},
		{Path: "/hobbies/:id/days/:day", Get: h.dayForm, Put: h.saveDay, Delete: h.undo, Upload: photoUpload, Timeout: request.UploadTimeout},
		{Path: "/hobbies/:id/days/:day/additions", Get: h.additionForm, Post: h.add},
		{Path: "/hobbies/:id/timer", Get: h.showTimer, Put: h.startTimer, Delete: h.stopTimer},
		{Path: "/timers", Get: runningTimers},
		{Path: "/records", Access: request.Readers, Get: h.listRecords},
		{Path: "/records/:id", Access: request.Readers, Get: h.showRecord, Delete: h.deleteRecord},
		{Path: "/records/:id/activity", Get: h.copyActivityForm, Post: h.copyActivity},
		{Path: "/photos/:id", Access: request.Readers, Get: h.showPhoto},
		{Path: "/photos/:id/:key", Access: request.Readers, Get: h.showPhoto},
		{Path: "/photos/:id/large", Access: request.Readers, Get: h.showSlide},
		{Path: "/records/:id/reaction", Post: h.react, Put: h.react, Delete: h.withdraw},
		{Path: "/records/:id/reactions", Access: request.Readers, Get: h.reactors},
		{Path: "/records/:id/comments", Access: request.Readers, Get: h.comments, Post: h.addComment},
		{Path: "/comments/:id", Access: request.Readers, Get: h.findComment, Put: h.editComment, Delete: h.deleteComment},
		{Path: "/comments/:id/edit", Get: h.commentForm},
		{Path: "/records/:id/bookmark", Put: h.addBookmark, Delete: h.deleteBookmark},
		{Path: "/bookmarks", Get: h.bookmarks, List: true},
	}
}
