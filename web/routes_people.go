package web

import (
	"pastime/internal/bookmark"
	"pastime/internal/comment"
	"pastime/internal/moderation"
	"pastime/internal/notify"
	"pastime/internal/reaction"
	"pastime/internal/relation"
	"pastime/internal/reminder"
	"pastime/web/request"
)

// People is the services of what people do with each other.
type People struct {
	Reactions *reaction.Service
	Relations *relation.Service
	Comments  *comment.Service
	Bookmarks *bookmark.Service
	Reports   *moderation.Service
	Inbox     *notify.Service
	Reminders *reminder.Service
}

func (s *Server) peopleResources() []request.Resource {
	const readers = request.Readers
	return []request.Resource{
		{Path: "/records/:id/reaction", Post: s.react, Put: s.react, Delete: s.withdraw},
		{Path: "/records/:id/reactions", Access: readers, Get: s.reactors},
		{Path: "/records/:id/comments", Access: readers, Get: s.comments, Post: s.addComment},
		{Path: "/records/:id/bookmark", Put: s.addBookmark, Delete: s.deleteBookmark},
		{Path: "/records/:id/report", Get: s.reportForm(moderation.Record), Post: s.report(moderation.Record)},
		{Path: "/bookmarks", Get: s.bookmarks},

		{Path: "/comments/:id", Access: readers, Get: s.findComment, Put: s.editComment, Delete: s.deleteComment},
		{Path: "/comments/:id/edit", Get: s.commentForm},
		{Path: "/comments/:id/report", Get: s.reportForm(moderation.Comment), Post: s.report(moderation.Comment)},

		{Path: "/people/:username/follow", Post: s.follow, Put: s.follow, Delete: s.unfollow},
		{Path: "/people/:username/block", Post: s.block, Put: s.block, Delete: s.unblock},
		{Path: "/people/:username/followers", Access: readers, Get: s.followers},
		{Path: "/people/:username/following", Access: readers, Get: s.followees},
		{Path: "/people/:username/report", Get: s.reportForm(moderation.Account), Post: s.report(moderation.Account), Delete: s.showAgain},
		{Path: "/settings/blocks", Get: s.blocks},

		{Path: "/notifications", Get: s.inbox},
		{Path: "/notifications/unread", Get: s.unread, Delete: s.readAll},
		{Path: "/events", Get: s.events, Patience: streamLifetime},
		{Path: "/settings/notifications", Get: s.switches, Post: s.saveSwitches},
		{Path: "/hobbies/:id/reminder", Get: s.reminderForm, Put: s.saveReminder},
	}
}
