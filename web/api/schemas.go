package api

import (
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"pastime/internal/challenge"
	"pastime/internal/club"
	"pastime/internal/feed"
	"pastime/internal/hobby"
	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/reaction"
	"pastime/internal/record"
	"pastime/internal/token"
	"pastime/internal/viewcount"
	"pastime/web/request"
)

func init() {
	huma.DefaultArrayNullable = false // Every list in an answer is made with each, so none is null.
	huma.ValidateStrictCasing = true  // "Name" is no field.
}

// ownTypes describes the features' own types. A choice is described by the list that its feature checks it against.
var ownTypes = []ownType{
	described[day.Date](huma.Schema{Type: huma.TypeString, Format: "date"}),
	described[amount.Amount](huma.Schema{Type: huma.TypeNumber}),
	oneOf([]day.Span{day.Day, day.Week, day.Month, day.Year}),
	oneOf(each(hobby.WeekdayNames, func(name string) weekday { return weekday(name) })),
	oneOf(append([]hobby.Character{""}, hobby.Characters...)), oneOf(append([]hobby.Level{""}, hobby.Levels...)),
	oneOf(hobby.Audiences), oneOf(hobby.Categories), oneOf(hobby.Colours), oneOf(record.Stickers), oneOf(reaction.Kinds),
	oneOf(feed.Sorts), oneOf(viewcount.Periods), oneOf(club.Joinings), oneOf(challenge.Measures), oneOf(token.Scopes),
}

// ownType is a type, and the stand-in that gives huma its schema.
type ownType struct{ actual, standIn reflect.Type }

// schemas holds what each stand-in gives. Huma makes a stand-in from its type alone, so it can hold nothing itself.
var schemas = map[reflect.Type]huma.Schema{}

type standIn[T any] struct{}

// Schema implements huma.SchemaProvider.
func (standIn[T]) Schema(huma.Registry) *huma.Schema { return new(schemas[reflect.TypeFor[T]()]) }

func described[T any](s huma.Schema) ownType {
	schemas[reflect.TypeFor[T]()] = s
	return ownType{reflect.TypeFor[T](), reflect.TypeFor[standIn[T]]()}
}

func oneOf[T ~string](choices []T) ownType {
	return described[T](huma.Schema{Type: huma.TypeString, Enum: each(choices, func(choice T) any { return string(choice) })})
}

func newRegistry() huma.Registry {
	r := huma.NewMapRegistry(schemasPath, huma.DefaultSchemaNamer)
	for _, t := range ownTypes {
		r.RegisterTypeAlias(t.actual, t.standIn)
	}
	r.Schema(reflect.TypeFor[request.Problem](), true, "")
	return r
}
