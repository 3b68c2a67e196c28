package web

import (
	"errors"

	"pastime/internal/comment"
	"pastime/views"
	"pastime/web/request"
)

// discussion returns the record that the path names, with the page of comments after a cursor.
func (s *Server) discussion(r *request.Request, after comment.Cursor) (d views.Discussion, err error) {
	found, page, err := s.Comments.Discussion(r.Context(), r.Viewer, r.ID(), after)
	if err != nil {
		return d, err
	}
	d.Page, d.Form = page, r.Form
	d.Card, err = s.counted(r, found)
	return d, err
}

// askedFor is discussion for the page that the query names.
func (s *Server) askedFor(r *request.Request) (views.Discussion, error) {
	after, err := comment.ParseCursor(r.Value("after"))
	if err != nil {
		return views.Discussion{}, err
	}
	return s.discussion(r, after)
}

// comments is showRecord without counting a view. For htmx it is the comments alone.
func (s *Server) comments(r *request.Request) error {
	d, err := s.askedFor(r)
	if err != nil {
		return err
	}
	switch {
	case r.Partial() && d.Form.Fault != nil:
		return r.Fragment(views.Comments(r.View, d))
	case r.Partial():
		return r.Fragment(views.CommentRows(r.View, d))
	}
	return s.recordPage(r, d)
}

func (s *Server) addComment(r *request.Request) error {
	draft := comment.Draft{Body: r.Value("body"), Once: r.Value("once")}
	if r.Value("parent") != "" {
		draft.Parent = new(r.IDField("parent"))
	}
	id, err := s.Comments.Add(r.Context(), r.Viewer, r.ID(), draft)
	if err != nil && r.Partial() && !errors.Is(err, comment.ErrParentGone) {
		return err // The page says why in the form, which stays as it is.
	} else if err != nil {
		return r.Redraw(err, s.comments)
	}
	place, err := s.Comments.Locate(r.Context(), r.Viewer, id)
	if err != nil {
		return err
	}
	if !r.Partial() {
		return r.Done(views.CommentPlace(place, id))
	}
	d, err := s.discussion(r, place.After)
	if err != nil {
		return err
	}
	return r.Fragment(views.Commented(r.View, d, id))
}

// findComment leads to the page of its record that a comment is on.
func (s *Server) findComment(r *request.Request) error {
	place, err := s.Comments.Locate(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Redirect(views.CommentPlace(place, r.ID()))
}

func (s *Server) commentForm(r *request.Request) error {
	own, err := s.Comments.Own(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Page(views.CommentEditPage(r.View, own, r.Form))
}

func (s *Server) editComment(r *request.Request) error {
	if err := s.Comments.Edit(r.Context(), r.Viewer, r.ID(), r.Value("body"), r.Version()); err != nil {
		return r.Redraw(err, s.commentForm)
	}
	place, err := s.Comments.Locate(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	return r.Done(views.CommentPlace(place, r.ID()))
}

func (s *Server) deleteComment(r *request.Request) error {
	recordID, err := s.Comments.Delete(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return err
	}
	if recordID == 0 {
		return r.Tell("notice.comment_deleted", "/")
	}
	return r.Tell("notice.comment_deleted", views.RecordPath(recordID))
}
