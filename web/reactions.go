package web

import (
	"pastime/internal/reaction"
	"pastime/views"
	"pastime/web/request"
)

func (s *Server) react(r *request.Request) error {
	if err := s.Reactions.Put(r.Context(), r.Viewer, r.ID(), request.Choice[reaction.Kind](r, "kind")); err != nil {
		return err
	}
	return s.reacted(r)
}

func (s *Server) withdraw(r *request.Request) error {
	if err := s.Reactions.Delete(r.Context(), r.Viewer, r.ID()); err != nil {
		return err
	}
	return s.reacted(r)
}

func (s *Server) reacted(r *request.Request) error {
	if !r.Partial() {
		return r.Back(views.RecordPath(r.ID()), views.CardID(r.ID()))
	}
	card, err := s.card(r)
	if err != nil {
		return err
	}
	return r.Fragment(views.CardReacted(r.View, card))
}
