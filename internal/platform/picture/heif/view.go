package heif

import (
	"errors"
	"image"
	"math"
)

// view is how a stored picture is shown: a part of it is cut out, then transposed, then flipped.
type view struct {
	crop                     image.Rectangle
	transposed, flipX, flipY bool
}

// viewOf folds an item's crops, turns and mirrorings into one view. They apply in the order in which they are listed.
func viewOf(size image.Point, properties []property) (view, error) {
	v := view{crop: image.Rectangle{Max: size}}
	for _, p := range properties {
		f := &fields{rest: p.body}
		switch p.kind {
		case "clap":
			v.cut(f)
		case "irot":
			for range f.number(1) & 3 { // quarter turns, anticlockwise
				v.transposed, v.flipX, v.flipY = !v.transposed, v.flipY, !v.flipX
			}
		case "imir":
			if f.number(1)&1 == 1 {
				v.flipX = !v.flipX
			} else {
				v.flipY = !v.flipY
			}
		}
		if f.err != nil {
			return view{}, f.err
		}
	}
	if v.crop.Empty() {
		return view{}, errors.New("nothing is left after cropping")
	}
	return v, nil
}

// cut follows a clean aperture: a size, and how far its centre is from that of the picture as it is shown so far.
func (v *view) cut(f *fields) {
	fraction := func() float64 { return float64(int32(f.number(4))) / float64(max(1, f.number(4))) }
	width, height, right, down := fraction(), fraction(), fraction(), fraction()
	span := func(whole int, length, shift float64, flipped bool) (from, to int) {
		from = int(math.Floor((float64(whole)-length)/2 + shift))
		if to = from + max(0, int(math.Round(length))); flipped {
			return whole - to, whole - from
		}
		return from, to
	}
	var part image.Rectangle
	if v.transposed {
		part.Min.Y, part.Max.Y = span(v.crop.Dy(), width, right, v.flipX)
		part.Min.X, part.Max.X = span(v.crop.Dx(), height, down, v.flipY)
	} else {
		part.Min.X, part.Max.X = span(v.crop.Dx(), width, right, v.flipX)
		part.Min.Y, part.Max.Y = span(v.crop.Dy(), height, down, v.flipY)
	}
	v.crop = part.Add(v.crop.Min).Intersect(v.crop)
}

// orientation returns the view's turn as EXIF numbers it.
func (v view) orientation() uint16 {
	n := uint16(1)
	switch {
	case v.flipX && v.flipY:
		n = 3
	case v.flipX:
		n = 2
	case v.flipY:
		n = 4
	}
	if v.transposed {
		n += 4
	}
	return n
}
