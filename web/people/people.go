// Package people serves profiles, suggestions, follows, blocks and reports.
package people

import (
	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/challenge"
	"pastime/internal/comment"
	"pastime/internal/hobby"
	"pastime/internal/moderation"
	"pastime/internal/photo"
	"pastime/internal/progress"
	"pastime/internal/relation"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Accounts   *account.Service
	Relations  *relation.Service
	Hobbies    *hobby.Service
	Progress   *progress.Service
	Cards      *card.Service
	Photos     *photo.Service
	Reports    *moderation.Service
	Comments   *comment.Service
	Challenges *challenge.Service
}

// Routes lists the area's pages and actions.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/people", Get: h.find},
		{Path: "/mentioned", Access: request.Readers, Get: h.findMentioned},
		{Path: "/people/:username/code", Access: request.Readers, Get: h.showCode},
		{Path: "/people/:username/follower", Delete: h.removeFollower},
		{Path: "/people/:username", Access: request.Readers, Get: h.showProfile, List: true},
		{Path: "/avatars/:name", Access: request.Readers, Get: h.showAvatar},
		{Path: "/people/:username/follow", Post: h.follow, Put: h.follow, Delete: h.unfollow},
		{Path: "/people/:username/followers", Access: request.Readers, Get: h.followers},
		{Path: "/people/:username/following", Access: request.Readers, Get: h.followees},
		{Path: "/people/:username/block", Post: h.block, Put: h.block, Delete: h.unblock},
		{Path: "/settings/blocks", Get: h.blocks, Post: h.blockNamed},
		{Path: "/people/:username/report", Get: h.reportForm(moderation.Account), Post: h.report(moderation.Account), Delete: h.showAgain(moderation.Account)},
		{Path: "/records/:id/report", Get: h.reportForm(moderation.Record), Post: h.report(moderation.Record), Delete: h.showAgain(moderation.Record)},
		{Path: "/comments/:id/report", Get: h.reportForm(moderation.Comment), Post: h.report(moderation.Comment), Delete: h.showAgain(moderation.Comment)},
		{Path: "/clubs/:id/report", Get: h.reportForm(moderation.Club), Post: h.report(moderation.Club)},
		{Path: "/settings/reports", Get: h.ownReports},
		{Path: "/settings/reports/:id", Delete: h.withdrawReport},
	}
}
