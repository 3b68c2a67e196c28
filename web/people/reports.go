package people

import (
	"pastime/internal/moderation"
	view "pastime/views/people"
	"pastime/views/ui"
	"pastime/web/request"
)

// target returns the thing of a kind that the path names.
func (h *Handlers) target(r *request.Request, kind moderation.Kind) (moderation.Target, error) {
	if kind == moderation.Account {
		return h.Reports.Named(r.Context(), r.Param("username"))
	}
	return moderation.Target{Kind: kind, ID: r.ID()}, nil
}

func (h *Handlers) reportForm(kind moderation.Kind) request.Handler {
	return func(r *request.Request) error {
		target, err := h.target(r, kind)
		if err != nil {
			return err
		}
		evidence, err := h.Reports.Capture(r.Context(), r.Viewer, target)
		if err != nil {
			return err
		}
		return r.Page(view.ReportPage(r.View, target, evidence, r.Form))
	}
}

func (h *Handlers) report(kind moderation.Kind) request.Handler {
	return func(r *request.Request) error {
		target, err := h.target(r, kind)
		if err != nil {
			return err
		}
		complaint := moderation.Complaint{Reason: moderation.Reason(r.Value("reason")), Detail: r.Value("detail"), Block: r.Value("block") != ""}
		evidence, err := h.Reports.File(r.Context(), r.Viewer, target, complaint)
		switch {
		case err != nil:
			return r.Redraw(err, h.reportForm(kind))
		case complaint.Block && kind != moderation.Club:
			return r.Tell("notice.reported_and_blocked", ui.ReportsPath)
		case kind == moderation.Comment:
			place, err := h.Comments.Near(r.Context(), r.Viewer, evidence.RecordID, target.ID)
			if err != nil {
				return err
			}
			return r.Tell("notice.reported", ui.CommentPlace(place))
		}
		return r.Tell("notice.reported", ui.ReportsPath)
	}
}

func (h *Handlers) ownReports(r *request.Request) error {
	page, err := h.Reports.Own(r.Context(), r.Viewer, r.IDField("before"))
	if err != nil {
		return err
	}
	if r.Partial() {
		return r.Fragment(view.OwnReportRows(r.View, page))
	}
	return r.Page(view.OwnReportsPage(r.View, page))
}

func (h *Handlers) withdrawReport(r *request.Request) error {
	outcome, err := h.Reports.Withdraw(r.Context(), r.Viewer, r.ID())
	switch {
	case err != nil:
		return err
	case outcome != moderation.Withdrawn:
		return r.Tell("notice.settled_meanwhile", ui.ReportsPath)
	}
	return r.Tell("notice.report_withdrawn", ui.ReportsPath)
}

func (h *Handlers) showAgain(kind moderation.Kind) request.Handler {
	return func(r *request.Request) error {
		target, err := h.target(r, kind)
		if err == nil {
			err = h.Reports.ShowAgain(r.Context(), r.Viewer, target)
		}
		if err != nil {
			return err
		}
		return r.Tell("notice.shown_again", ui.ReportsPath)
	}
}

// reportedProfile stands in for a profile that the viewer's own report hides.
func (h *Handlers) reportedProfile(r *request.Request) error {
	reported, err := h.Reports.HiddenAccount(r.Context(), r.Viewer, r.Param("username"))
	if err != nil {
		return err
	}
	return r.Page(view.ReportedProfilePage(r.View, reported))
}
