// Package share serves the pictures that people make of their own records, cards, boards and reviews,
// and those in the preview of a public link. It changes nothing.
package share

import (
	"pastime/internal/account"
	"pastime/internal/card"
	"pastime/internal/hobby"
	"pastime/internal/photo"
	"pastime/internal/progress"
	"pastime/internal/review"
	"pastime/web/request"
)

// Handlers is the services that this area uses.
type Handlers struct {
	Accounts *account.Service
	Hobbies  *hobby.Service
	Cards    *card.Service
	Progress *progress.Service
	Reviews  *review.Service
	Photos   *photo.Service
}

// Routes lists the area's pages and pictures.
func (h *Handlers) Routes() []request.Route {
	return []request.Route{
		{Path: "/records/:id/share", Get: h.recordPoster},
		{Path: "/hobbies/:id/share", Get: h.boardPoster},
		{Path: "/hobbies/:id/cards/:days/share", Get: h.cardPoster},
		{Path: "/review/:period/share", Get: h.reviewPoster},
		{Path: "/records/:id/preview", Access: request.Readers, Get: h.recordPreview},
		{Path: "/people/:username/preview", Access: request.Readers, Get: h.profilePreview},
	}
}
