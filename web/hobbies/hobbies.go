// Package hobbies serves the dashboard, a hobby's board, diary and statistics, its forms, its reminder and its coach.
package hobbies

import (
	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/challenge"
	"pastime/internal/club"
	"pastime/internal/coach"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/progress"
	"pastime/internal/push"
	"pastime/internal/record"
	"pastime/internal/relation"
	"pastime/internal/reminder"
	"pastime/internal/review"
	"pastime/internal/stats"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Accounts   *account.Service
	Hobbies    *hobby.Service
	Records    *record.Service
	Progress   *progress.Service
	Cards      *card.Service
	Stats      *stats.Service
	Reviews    *review.Service
	Feed       *feed.Service
	Coach      *coach.Service
	Reminders  *reminder.Service
	Push       *push.Service
	Clubs      *club.Service
	Challenges *challenge.Service
	Relations  *relation.Service

	Welcome   request.Handler // the front page of someone who is signed out
	IdeaTurns *IdeaTurns
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/", Access: request.Anyone, Get: h.home},
		{Path: "/today", Get: h.badge},
		{Path: "/today/aside", Get: h.aside},
		{Path: "/hobbies", Get: h.listHobbies, Post: h.createHobby},
		{Path: "/hobbies/new", Get: h.newHobby},
		{Path: "/hobbies/:id", Access: request.Readers, Get: h.showHobby, Put: h.updateHobby, Delete: h.deleteHobby},
		{Path: "/hobbies/:id/diary", Access: request.Readers, Get: h.showDiary},
		{Path: "/hobbies/:id/stats", Access: request.Readers, Get: h.showStats},
		{Path: "/hobbies/:id/audience", Get: h.audienceForm, Put: h.setAudiences},
		{Path: "/hobbies/:id/edit", Get: h.editHobby},
		{Path: "/hobbies/:id/position", Put: h.moveHobby},
		{Path: "/hobbies/:id/archive", Put: h.archiveHobby, Delete: h.restoreHobby},
		{Path: "/hobbies/:id/pauses", Post: h.pause},
		{Path: "/hobbies/:id/pause", Delete: h.resume},
		{Path: "/hobbies/:id/pauses/:day", Delete: h.unpause},
		{Path: "/hobbies/:id/activities", Post: h.addActivity},
		{Path: "/hobbies/:id/activities/:activity", Delete: h.removeActivity},
		{Path: "/hobbies/:id/reminder", Get: h.reminderForm, Put: h.saveReminder},
		{Path: "/hobbies/:id/suggestions", Post: h.suggest, Timeout: h.Coach.LongestRequest(), Slow: always},
		{Path: "/hobbies/:id/suggestions/:idea", Put: h.addIdea, Delete: h.declineIdea},
		{Path: "/hobbies/:id/summary", Get: h.summary, Slow: waitsForSummary},
		{Path: "/settings/coach-notes", Put: h.sendNotes, Delete: h.sendNotes},
	}
}
