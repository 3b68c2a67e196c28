package ui

import (
	"pastime/internal/hobby"
	"pastime/internal/record"
)

// Star stands in for a hobby's own character on a milestone.
const Star hobby.Character = "star"

// Gold is the colour of a Star.
const Gold hobby.Colour = "gold"

// Paints has each colour as static/src/stickers.css does, for pictures that are shown without the styles.
var Paints = map[hobby.Colour]string{
	"amber": "#f6b73c", "mint": "#6cc3a0", "lilac": "#b79ced", "sky": "#74b9ec",
	"coral": "#f5917a", "lime": "#b3cf5b", "rose": "#f29cc0", "sand": "#d3b48c", Gold: "#ffdf5e",
}

// Ink is the colour of a face, and of the text on a picture.
const Ink = "#2b2420"

// figure is a character as SVG paths, in a square of 48.
type figure struct {
	body, lines, light string
	lift               int // how far above its usual place the face is
}

var figures = map[hobby.Character]figure{
	"pick": {
		body:  "M24 44C16 38 6.5 25 6.5 15.5 6.5 8.5 15 5.5 24 5.5s17.5 3 17.5 10C41.5 25 32 38 24 44z",
		light: "M11 14c1-3 5-4.5 9-5-3 1.5-6 3.5-7.5 6.5z", lift: 5,
	},
	"book": {
		body:  "M13 5h25a2 2 0 0 1 2 2v34a2 2 0 0 1-2 2H13a5 5 0 0 1-5-5V10a5 5 0 0 1 5-5z",
		lines: "M12 7v27", light: "M30 5h5.5v9l-2.75-2.2L30 14zM13 37.5h27v3H13a1.5 1.5 0 0 1 0-3z", lift: 2,
	},
	"cat": {
		body:  "M8 7.5q.3-2.5 2.5-1.2L19 11.5q5-1.2 10 0l8.5-5.2q2.2-1.3 2.5 1.2l1 13q1.5 3 1.5 7C42.5 37 34 42 24 42S5.5 37 5.5 27.5q0-4 1.5-7z",
		lines: "M24 13v3.5M20.5 13.5l.5 2.5M27.5 13.5l-.5 2.5", light: "M11 10.5l4.5 3-5 3.5zM37 10.5l-4.5 3 5 3.5z", lift: -1,
	},
	"pencil": {
		body:  "M18 3.5h12a5.5 5.5 0 0 1 5.5 5.5v22.5L25.5 45q-1.5 1.6-3 0l-10-13.5V9A5.5 5.5 0 0 1 18 3.5z",
		lines: "M13.5 11.5h21M22 41.5h4M23 43h2", light: "M18 3.5h12a5.5 5.5 0 0 1 5.5 5.5v1.5h-23V9A5.5 5.5 0 0 1 18 3.5zM12.5 31.5l4 1.5 3.7-1.5 3.8 1.5 3.8-1.5 3.7 1.5 4-1.5-6.5 8.8H19z", lift: 5,
	},
	"cloud": {
		body:  "M13 39.5a9.5 9.5 0 0 1-3-18.5 10.5 10.5 0 0 1 19-7.5 8.5 8.5 0 0 1 10.5 9A9 9 0 0 1 35 39.5z",
		light: "M13 19c0-4 3-7 7-7-2.5 1.5-4.5 4-5 7.5z", lift: -1,
	},
	"mountain": {
		body:  "M20.5 7.5a4 4 0 0 1 7 0l16 28a4.5 4.5 0 0 1-4 6.5h-31a4.5 4.5 0 0 1-4-6.5z",
		light: "M20.5 7.5a4 4 0 0 1 7 0l6.3 11-4.8 2.5-5-3-5 3-4.8-2.5z", lift: -4,
	},
	"dumpling": {
		body:  "M19 12q-2-6 2.5-5 2.5-2 5 0 4.5-1 2.5 5c8 3 14.5 9.5 14.5 18 0 8.5-9 11.5-19.5 11.5S4.5 38.5 4.5 30C4.5 21.5 11 15 19 12z",
		lines: "M24 12.5v6M20.5 13.5l-4 5M27.5 13.5l4 5", lift: -3,
	},
	"yarn": {
		body:  "M24 5.5a18.5 18.5 0 0 1 14 30.6q1.5 2.5 4 2a2 2 0 0 1 1 4q-5 1-8.2-3A18.5 18.5 0 1 1 24 5.5z",
		lines: "M10 16q8-7 20-7.5M15 16.5q9-4.5 20-3.5M27 17q6-1 12 1M12 35q7 4 16 4.5M22 35.5q6 .8 11-.5", lift: 1,
	},
	"camera": {
		body:  "M10 13.5h4l2.5-4.5q.8-1.5 2.5-1.5h10q1.7 0 2.5 1.5l2.5 4.5h4a6 6 0 0 1 6 6V35a6 6 0 0 1-6 6H10a6 6 0 0 1-6-6V19.5a6 6 0 0 1 6-6z",
		lines: "M21 11.5h6", light: "M24 15.5a11.5 11.5 0 1 0 .01 0zM39 17a1.8 1.8 0 1 0 .01 0z", lift: -1,
	},
	"sprout": {
		body:  "M22.5 15C16 15.5 12 11.5 11.5 6c5.5-1 10.5 1 12.5 5.5C26 6 31 3.5 37.5 4.5 37 11 32 15 25.8 15 34 17 40.5 22.5 40.5 30.5 40.5 39 33 43.5 24 43.5S7.5 39 7.5 30.5C7.5 22.5 14 17 22.5 15z",
		lines: "M16.5 9l5.5 4M32.5 8l-6.5 5", lift: -3,
	},
	"bubble": {
		body:  "M18 7h12a13.5 13.5 0 0 1 13.5 13.5v2A13.5 13.5 0 0 1 30 36h-8l-9 7q-2 1-2-1.3l.5-7.4a13.5 13.5 0 0 1-7-11.8v-2A13.5 13.5 0 0 1 18 7z",
		light: "M8.5 18c1-4 4-7 8.5-7.5-3 2-5 4.5-6 8z", lift: 4,
	},
	"ghost": {
		body:  "M8 21a16 16 0 0 1 32 0v19q0 4-3.5 2L32 39.5l-2.5 2.5q-1.5 1.3-3 0L24 39.5 21.5 42q-1.5 1.3-3 0L16 39.5 11.5 42Q8 44 8 40z",
		light: "M12 18c1-4.5 4-8 8.5-9-3 2.5-5 5.5-6 9.5z", lift: 3,
	},
	"drop": {
		body:  "M22.5 4.7q1.5-1.4 3 0C32 12 40 20 40 28.5 40 38 32.5 44 24 44S8 38 8 28.5C8 20 16 12 22.5 4.7z",
		light: "M14 21c1.5-3.5 4.5-6.5 7.5-9.5-1.5 3.5-3.5 6.5-5 10.5z", lift: -3,
	},
	Star: {
		body:  "M22 4.5q2-3 4 0l5.5 9 10.5 2.5q3.5 1 1.3 4l-7 8.3.9 11q0 3.7-3.3 2.4L24 37.5l-9.9 4.2q-3.3 1.3-3.3-2.4l.9-11-7-8.3Q2.5 17 6 16l10.5-2.5z",
		lines: "M9 19l3.5 4M39 19l-3.5 4", light: "M24 7l3 6h-6z", lift: 2,
	},
}

// expression is a face as SVG paths, in the same square.
type expression struct{ lines, solid string }

const (
	openEyes = "M19 21.8a1.7 2.1 0 1 0 .01 0zM29 21.8a1.7 2.1 0 1 0 .01 0z"
	cheeks   = "M15.5 27a2.2 1.5 0 1 0 .01 0zM32.5 27a2.2 1.5 0 1 0 .01 0z"
)

var expressions = map[record.Sticker]expression{
	"happy":  {"M20.5 29q3.5 3.6 7 0", openEyes},
	"joyful": {"M16.7 24.6q2.3-3.6 4.6 0M26.7 24.6q2.3-3.6 4.6 0", "M19.5 27.8h9a4.5 5 0 0 1-9 0z"},
	"calm":   {"M16.7 23.8q2.3 2.8 4.6 0M26.7 23.8q2.3 2.8 4.6 0M22.2 30q1.8 1.2 3.6 0", ""},
	"tough":  {"M19.5 30.5q1.5-2 3 0t3 0 3 0", openEyes},
}
