package api

import (
	"errors"
	"time"

	"pastime/internal/comment"
	"pastime/internal/platform/fault"
	"pastime/web/request"
)

// Comment is a comment or a reply.
type Comment struct {
	ID        int64     `json:"id"`
	Record    int64     `json:"record"`
	Parent    int64     `json:"parent,omitempty" doc:"The first comment of the thread that it is a reply in."`
	Author    Person    `json:"author"`
	Body      string    `json:"body"`
	Edited    bool      `json:"edited"`
	Hidden    bool      `json:"hidden" doc:"By a moderator, so that only its writer sees it."`
	Reported  bool      `json:"reported" doc:"By you. A page folds it away."`
	CreatedAt time.Time `json:"created_at"`
}

func commentOf(c comment.Comment) Comment {
	shown := Comment{
		ID: c.ID, Record: c.RecordID, Author: personOf(c.Author), Body: c.Body,
		Edited: c.Edited, Hidden: c.Hidden, Reported: c.Reported, CreatedAt: c.CreatedAt.UTC(),
	}
	if c.IsReply() {
		shown.Parent = c.ThreadID
	}
	return shown
}

func (h *Handlers) listComments(r *request.Request, in *ListOf) (page[Comment], error) {
	after, err := comment.ParseCursor(in.After)
	if err != nil {
		return page[Comment]{}, errBadCursor
	}
	found, err := h.Cards.Discussion(r.Context(), r.Viewer, in.ID, comment.Stretch{After: after})
	return page[Comment]{each(found.Page.Comments, commentOf), found.Page.Next.String()}, err
}

// CommentFields is what can be changed in a comment.
type CommentFields struct {
	Body string `json:"body"`
}

type newComment struct {
	CommentFields
	Parent *int64 `json:"parent,omitempty" doc:"The comment that it answers."`
}

type addCommentInput struct {
	ByID
	Keyed
	Body newComment
}

func (h *Handlers) addComment(r *request.Request, in *addCommentInput) (Comment, error) {
	id, err := h.Comments.Add(r.Context(), r.Viewer, in.ID, comment.Draft{Body: in.Body.Body, Parent: in.Body.Parent, Once: in.Key})
	if errors.Is(err, comment.ErrParentGone) {
		return Comment{}, fault.Field("parent", "api.no_parent")
	} else if err != nil {
		return Comment{}, err
	}
	return h.ownComment(r, id)
}

type editCommentInput struct {
	ByID
	Body CommentFields
}

func (h *Handlers) editComment(r *request.Request, in *editCommentInput) (Comment, error) {
	if err := h.Comments.Edit(r.Context(), r.Viewer, in.ID, in.Body.Body, ""); err != nil {
		return Comment{}, err
	}
	return h.ownComment(r, in.ID)
}

func (h *Handlers) ownComment(r *request.Request, id int64) (Comment, error) {
	own, err := h.Comments.Own(r.Context(), r.Viewer, id)
	own.Author.Username, own.Author.Name = r.Viewer.Username, r.Viewer.Name
	return commentOf(own), err
}

func (h *Handlers) deleteComment(r *request.Request, in *ByID) error {
	_, err := h.Comments.Delete(r.Context(), r.Viewer, in.ID)
	return err
}
