package api

import (
	"slices"

	"pastime/internal/club"
	"pastime/web/request"
)

// ClubSummary is a club in a list.
type ClubSummary struct {
	ID          int64        `json:"id"`
	Name        string       `json:"name"`
	Description string       `json:"description"`
	Joining     club.Joining `json:"joining"`
	Members     int          `json:"members"`
	Organiser   bool         `json:"organiser" doc:"You are one."`
}

func summaryOf(c club.About, organiser bool) ClubSummary {
	return ClubSummary{c.ID, c.Name, c.Description, c.Joining, c.Members, organiser}
}

// Club leaves out its link, which would let whoever has a read token join.
type Club struct {
	ClubSummary
	Member bool   `json:"member" doc:"You are one."`
	Asked  bool   `json:"asked" doc:"You have asked to join."`
	Notice string `json:"notice" doc:"Empty unless you are a member."`
}

func (h *Handlers) listClubs(r *request.Request, _ *struct{}) (page[ClubSummary], error) {
	all, err := h.Clubs.Mine(r.Context(), r.Viewer)
	all = slices.DeleteFunc(all, func(m club.Membership) bool { return m.Closed })
	return page[ClubSummary]{Items: each(all, func(m club.Membership) ClubSummary { return summaryOf(m.About, m.Organiser) })}, err
}

func (h *Handlers) getClub(r *request.Request, in *ByID) (Club, error) {
	c, err := h.Clubs.Get(r.Context(), r.Viewer, in.ID)
	return Club{summaryOf(c.About, c.Organiser), c.Member, c.Asked, c.Notice}, err
}

type newClub struct {
	Name        string        `json:"name"`
	Description *string       `json:"description,omitempty"`
	Joining     *club.Joining `json:"joining,omitempty"`
}

type createClubInput struct {
	Keyed
	Body newClub
}

func (h *Handlers) createClub(r *request.Request, in *createClubInput) (Club, error) {
	id, err := h.Clubs.Create(r.Context(), r.Viewer, club.Change{Name: &in.Body.Name, Description: in.Body.Description, Joining: in.Body.Joining}, in.Key)
	if err != nil {
		return Club{}, err
	}
	return h.getClub(r, &ByID{id})
}

func (h *Handlers) joinClub(r *request.Request, in *ByID) (Club, error) {
	if _, err := h.Clubs.Join(r.Context(), r.Viewer, in.ID); err != nil {
		return Club{}, err
	}
	return h.getClub(r, in)
}

type invitationInput struct {
	Token string `path:"token" doc:"The end of the club's link."`
}

func (h *Handlers) acceptInvitation(r *request.Request, in *invitationInput) (Club, error) {
	id, err := h.Clubs.Accept(r.Context(), r.Viewer, in.Token)
	if err != nil {
		return Club{}, err
	}
	return h.getClub(r, &ByID{id})
}

type memberInput struct {
	ByID
	Username string `path:"username"`
}

func (h *Handlers) removeMember(r *request.Request, in *memberInput) error {
	return h.Clubs.Remove(r.Context(), r.Viewer, in.ID, in.Username)
}

// placeInClub reads the cursor of a list of one of the viewer's clubs.
func (h *Handlers) placeInClub(r *request.Request, in ListOf) (int64, error) {
	if _, err := h.Clubs.AsMember(r.Context(), r.Viewer, in.ID); err != nil {
		return 0, err
	}
	return in.number()
}

type member struct {
	Person
	Organiser bool `json:"organiser"`
}

func (h *Handlers) listMembers(r *request.Request, in *ListOf) (page[member], error) {
	after, err := h.placeInClub(r, *in)
	if err != nil {
		return page[member]{}, err
	}
	found, err := h.Clubs.People(r.Context(), r.Viewer, in.ID, club.Members, after)
	return page[member]{each(found.People, func(p club.Person) member { return member{personOf(p.Author), p.Organiser} }), cursor(found.Next)}, err
}

type clubFeedInput struct {
	ListOf
	Day string `query:"day" format:"date" doc:"For only that day's records."`
}

func (h *Handlers) clubFeed(r *request.Request, in *clubFeedInput) (page[Record], error) {
	before, err := h.placeInClub(r, in.ListOf)
	if err != nil {
		return page[Record]{}, err
	}
	found, err := h.Feed.OfClub(r.Context(), r.Viewer, in.ID, r.OptionalDate("day"), before)
	return page[Record]{each(found.Cards, recordOf), cursor(found.Next)}, err
}
