package api

import (
	"time"

	"pastime/internal/card"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/viewcount"
	"pastime/web/request"
)

// Record is a card, with as much as a page shows of it.
type Record struct {
	ID        int64          `json:"id"`
	Author    Person         `json:"author"`
	Hobby     recordHobby    `json:"hobby"`
	Date      day.Date       `json:"date"`
	Number    int            `json:"number" doc:"Its place among the hobby's records that you may see. If another's hobby has public records, only those are numbered, and the rest have 0."`
	Gold      bool           `json:"gold" doc:"That number is a milestone."`
	Note      string         `json:"note"`
	Activity  string         `json:"activity"`
	Sticker   record.Sticker `json:"sticker"`
	Minutes   int            `json:"minutes"`
	Amount    amount.Amount  `json:"amount"`
	Audience  hobby.Audience `json:"audience"`
	Photos    []Photo        `json:"photos"`
	SharedAt  time.Time      `json:"shared_at"`
	Hidden    bool           `json:"hidden" doc:"By a moderator, so that only its author sees it."`
	Reactions int            `json:"reactions"`
	Reaction  reaction.Kind  `json:"reaction,omitempty" doc:"Your own."`
	Comments  int            `json:"comments"`
	Views     int            `json:"views"`
}

type recordHobby struct {
	ID       int64          `json:"id"`
	Name     string         `json:"name"`
	Category hobby.Category `json:"category"`
	Unit     string         `json:"unit"`
}

func recordOf(c card.Card) Record {
	return Record{
		ID: c.ID, Author: personOf(c.Author), Hobby: recordHobby{c.HobbyID, c.Hobby, c.Category, c.Unit}, Date: c.Day, Number: c.Number, Gold: c.Gold,
		Note: c.Note, Activity: c.Activity, Sticker: c.Sticker, Minutes: c.Minutes, Amount: c.Amount, Audience: c.Audience,
		Photos: each(c.Photos(), photoOf), SharedAt: c.SharedAt.UTC(), Hidden: c.Hidden,
		Reactions: c.Reactions.Count, Reaction: c.Reactions.Mine, Comments: c.Comments, Views: c.Views,
	}
}

// getRecord counts no view, as nobody may be looking.
func (h *Handlers) getRecord(r *request.Request, in *ByID) (Record, error) {
	found, err := h.Cards.Get(r.Context(), r.Viewer, in.ID)
	if err != nil {
		return Record{}, err
	}
	return recordOf(found), nil
}

func (h *Handlers) deleteRecord(r *request.Request, in *ByID) error {
	_, err := h.Records.Delete(r.Context(), r.Viewer, in.ID)
	return err
}

type feedInput struct {
	Sort     feed.Sort        `query:"sort" default:"hot"`
	Category hobby.Category   `query:"category"`
	Period   viewcount.Period `query:"period" doc:"Of the most viewed."`
	Paged
}

func (h *Handlers) feed(r *request.Request, in *feedInput) (page[Record], error) {
	q, err := feed.ParseQuery(string(in.Sort), string(in.Category), string(in.Period), in.After)
	if err != nil { // The rest has been checked against the document.
		return page[Record]{}, errBadCursor
	}
	found, err := h.Feed.Page(r.Context(), r.Viewer, q)
	return page[Record]{each(found.Cards, recordOf), cursor(found.Next)}, err
}

type reactInput struct {
	ByID
	Body *reactionFields
}

type reactionFields struct {
	Kind *reaction.Kind `json:"kind,omitempty"`
}

func (h *Handlers) react(r *request.Request, in *reactInput) (Record, error) {
	if err := h.Reactions.Put(r.Context(), r.Viewer, in.ID, orZero(in.Body).Kind); err != nil {
		return Record{}, err
	}
	return h.getRecord(r, &in.ByID)
}

func (h *Handlers) withdraw(r *request.Request, in *ByID) (Record, error) {
	if err := h.Reactions.Delete(r.Context(), r.Viewer, in.ID); err != nil {
		return Record{}, err
	}
	return h.getRecord(r, in)
}

type reactor struct {
	Person
	Kind reaction.Kind `json:"kind"`
}

func (h *Handlers) listReactions(r *request.Request, in *ListOf) (list page[reactor], err error) {
	after, err := in.number()
	if err != nil {
		return list, err
	}
	found, err := h.Cards.Reactors(r.Context(), r.Viewer, in.ID, after)
	list = page[reactor]{make([]reactor, len(found.People)), cursor(found.Next)}
	for i, who := range found.People {
		list.Items[i] = reactor{personOf(who.Author), found.Kinds[i]}
	}
	return list, err
}
