package clubs

import (
	"cmp"
	"errors"
	"strings"

	"pastime/internal/club"
	"pastime/internal/platform/fault"
	view "pastime/views/clubs"
	"pastime/views/ui"
	"pastime/web/request"
)

func (h *Handlers) people(list club.List) request.Handler {
	return func(r *request.Request) (err error) {
		page := view.People{List: list}
		if page.Heading, err = h.heading(r); err != nil || list != club.Members && !page.Organiser {
			return cmp.Or[error](err, fault.ErrNotFound)
		}
		switch page.Page, err = h.Clubs.People(r.Context(), r.Viewer, r.ID(), list, r.IDField("after")); {
		case err != nil:
			return err
		case r.Partial():
			return r.Fragment(view.PeopleRows(r.View, page))
		}
		if page.Organiser && list != club.Requests {
			if page.OutOfSight, err = h.Clubs.OutOfSight(r.Context(), r.Viewer, r.ID()); err != nil {
				return err
			}
		}
		return r.Page(view.PeoplePage(r.View, page, r.Form))
	}
}

// changed ends an organiser's change to one of the lists.
func (h *Handlers) changed(r *request.Request, err error, list club.List, notice string) error {
	if err != nil {
		return r.Redraw(err, h.people(list))
	}
	return r.Tell(notice, view.ListPath(r.ID(), list))
}

func (h *Handlers) join(r *request.Request) error {
	member, err := h.Clubs.Join(r.Context(), r.Viewer, r.ID())
	if err != nil {
		return r.Redraw(err, h.show)
	}
	return r.Tell(ui.Either(member, "notice.club_joined", "notice.club_asked"), ui.ClubPath(r.ID()))
}

func (h *Handlers) remove(r *request.Request) error {
	err := h.Clubs.Remove(r.Context(), r.Viewer, r.ID(), r.Param("username"))
	if err == nil && r.Viewer.Is(r.Param("username")) {
		return r.Tell("notice.club_left", ui.ClubsPath)
	}
	return h.changed(r, nobody(err), club.Members, "notice.member_removed")
}

// nobody makes a username in the path that names nobody a page that does not exist. In a field it is that field's fault.
func nobody(err error) error {
	if f, refused := errors.AsType[*fault.Error](err); refused && f.Field == "username" {
		return fault.ErrNotFound
	}
	return err
}

func (h *Handlers) appoint(r *request.Request) error {
	err := h.Clubs.SetOrganiser(r.Context(), r.Viewer, r.ID(), r.Param("username"), puts(r))
	if err != nil {
		return r.Redraw(nobody(err), h.people(club.Members))
	}
	r.Notice("notice.saved")
	return r.Back(view.ListPath(r.ID(), club.Members), view.RowID(r.Param("username")))
}

func (h *Handlers) approve(r *request.Request) error {
	return h.changed(r, nobody(h.Clubs.Approve(r.Context(), r.Viewer, r.ID(), r.Param("username"))), club.Requests, "notice.approved")
}

func (h *Handlers) endRequest(r *request.Request) error {
	err := h.Clubs.EndRequest(r.Context(), r.Viewer, r.ID(), r.Param("username"))
	if err == nil && r.Viewer.Is(r.Param("username")) {
		return r.Tell("notice.request_withdrawn", ui.ClubsPath)
	}
	return h.changed(r, nobody(err), club.Requests, "notice.declined")
}

func (h *Handlers) ban(r *request.Request) error {
	return h.changed(r, nobody(h.Clubs.Ban(r.Context(), r.Viewer, r.ID(), r.Param("username"))), club.Removals, "notice.banned")
}

// banNamed is for a member who is out of the organiser's sight, as they are across a block.
func (h *Handlers) banNamed(r *request.Request) error {
	err := h.Clubs.Ban(r.Context(), r.Viewer, r.ID(), strings.TrimPrefix(strings.TrimSpace(r.Value("username")), "@"))
	return h.changed(r, err, club.Removals, "notice.banned")
}

func (h *Handlers) forgive(r *request.Request) error {
	return h.changed(r, nobody(h.Clubs.Forgive(r.Context(), r.Viewer, r.ID(), r.Param("username"))), club.Removals, "notice.forgiven")
}
