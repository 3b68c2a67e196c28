package app

import (
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/relation"
)

// wirePeople builds the records, and what people do with them and with each other.
func (a *App) wirePeople() {
	a.Relations = relation.New(a.DB, a.Redis, a.Now, a.Log)
	a.Records = record.New(a.DB, a.Hobbies, a.Ranking, a.Now)
	a.Reactions = reaction.New(a.DB, a.Redis, a.Ranking, a.Now, a.Log)
}
