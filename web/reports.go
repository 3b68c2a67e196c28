package web

import (
	"cmp"

	"pastime/internal/moderation"
	"pastime/views"
	"pastime/web/request"
)

// target returns the thing of a kind that the path names.
func (s *Server) target(r *request.Request, kind moderation.Kind) (moderation.Target, error) {
	if kind == moderation.Account {
		return s.Reports.Named(r.Context(), r.Param("username"))
	}
	return moderation.Target{Kind: kind, ID: r.ID()}, nil
}

func (s *Server) reportForm(kind moderation.Kind) request.Handler {
	return func(r *request.Request) error {
		target, err := s.target(r, kind)
		if err != nil {
			return err
		}
		evidence, err := s.Reports.Capture(r.Context(), r.Viewer, target)
		if err != nil {
			return err
		}
		return r.Page(views.ReportPage(r.View, target, evidence, r.Form))
	}
}

func (s *Server) report(kind moderation.Kind) request.Handler {
	return func(r *request.Request) error {
		target, err := s.target(r, kind)
		if err != nil {
			return err
		}
		evidence, err := s.Reports.File(r.Context(), r.Viewer, target, moderation.Reason(r.Value("reason")), r.Value("detail"))
		if err != nil {
			return r.Redraw(err, s.reportForm(kind))
		}
		var then string
		if r.Value("block") != "" {
			then, err = views.BlocksPath, s.Relations.Block(r.Context(), r.Viewer, evidence.Username)
		} else if kind == moderation.Comment {
			then = views.RecordPath(evidence.RecordID)
		}
		if err != nil {
			return err
		}
		return r.Tell("notice.reported", cmp.Or(then, "/feed"))
	}
}

func (s *Server) showAgain(r *request.Request) error {
	target, err := s.target(r, moderation.Account)
	if err == nil {
		err = s.Reports.ShowAgain(r.Context(), r.Viewer, target)
	}
	if err != nil {
		return err
	}
	return r.Tell("notice.shown_again", views.BlocksPath)
}
