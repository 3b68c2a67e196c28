package hobby

import (
	"cmp"
	"slices"
)

// Colour is the colour of a hobby's stickers.
type Colour string

// Colours lists them in the order in which they are offered.
var Colours = []Colour{"amber", "mint", "lilac", "sky", "coral", "lime", "rose", "sand"}

// Character is the figure on a hobby's stickers.
type Character string

// Characters lists them in the order of the Categories that they belong to.
var Characters = []Character{
	"pick", "book", "cat", "pencil", "cloud", "mountain",
	"dumpling", "yarn", "camera", "sprout", "bubble", "ghost", "drop",
}

// categoryColours is in the order of the Categories too.
var categoryColours = []Colour{
	"amber", "sky", "lilac", "coral", "mint", "lime",
	"sand", "rose", "sky", "lime", "coral", "lilac", "amber",
}

// Character returns the category's own.
func (c Category) Character() Character { return Characters[c.place()] }

// Colour returns the one in which the category's character is first shown.
func (c Category) Colour() Colour { return categoryColours[c.place()] }

// place takes a category that it does not know for Other.
func (c Category) place() int {
	if i := slices.Index(Categories, c); i >= 0 {
		return i
	}
	return Other.place()
}

// Character returns the one that the hobby's stickers show.
func (h Hobby) Character() Character { return cmp.Or(h.Picked, h.Category.Character()) }

// freeColour returns a category's colour, unless another of the person's hobbies has it.
func freeColour(c Category, all []Hobby) Colour {
	for _, colour := range append([]Colour{c.Colour()}, Colours...) {
		if !slices.ContainsFunc(all, func(h Hobby) bool { return h.Colour == colour && !h.Archived }) {
			return colour
		}
	}
	return Colours[len(all)%len(Colours)]
}
