package main

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"

	"pastime/internal/platform/postgres"
)

// blank is a picture of one colour that takes no memory here.
type blank struct {
	*image.Uniform
	side int
}

func (b blank) Bounds() image.Rectangle { return image.Rect(0, 0, b.side, b.side) }

// deepPNG is small as a file, and 800 MB as pixels.
func deepPNG(w io.Writer) error {
	encoder := png.Encoder{CompressionLevel: png.BestSpeed}
	return encoder.Encode(w, blank{image.NewUniform(color.NRGBA64{R: 0x1234, A: 0x8000}), 10_000})
}

// cameraJPEG is a gradient with grain, which makes a file as large as a camera's.
func cameraJPEG(width, height, grain int) func(io.Writer) error {
	return func(w io.Writer) error {
		img := image.NewYCbCr(image.Rect(0, 0, width, height), image.YCbCrSubsampleRatio420)
		for i := range img.Y {
			img.Y[i] = byte(100*i/len(img.Y) + rand.IntN(grain))
		}
		return jpeg.Encode(w, img, &jpeg.Options{Quality: 90})
	}
}

// photoUpload adds a photo to a day of a new account.
func (s *stage) photoUpload(ctx context.Context, write func(io.Writer) error) (call, error) {
	who, err := s.newMember(ctx)
	if err != nil {
		return call{}, err
	}
	hobbies, err := s.addHobbies(ctx, who, 1)
	if err != nil {
		return call{}, err
	}
	body, err := s.newForm("photos", write)
	path := "/hobbies/" + strconv.FormatInt(hobbies[0], 10) + "/days/2020-01-01"
	return call{method: http.MethodPut, path: path, cookie: who.cookie, form: body, status: http.StatusSeeOther, location: "/"}, err
}

func (s *stage) addHobbies(ctx context.Context, who member, n int) ([]int64, error) {
	return postgres.Values[int64](ctx, s.db, `
		WITH added AS (
			INSERT INTO hobbies (account_id, name, name_key, category, colour, purpose, minutes, goal_days, audience, position, created_at)
			SELECT $1, 'Hobby ' || n, 'hobby ' || n, 'other', 'mint', '', 0, 0, 'private', n, now() FROM generate_series(1, $2::int) n
			RETURNING id)
		INSERT INTO targets SELECT id, '2000-01-01', 7 FROM added RETURNING hobby_id`, who.id, n)
}

func (s *stage) photoBurden(ctx context.Context, uploads []call) (burden, error) {
	small, err := s.photoUpload(ctx, cameraJPEG(1600, 1200, 24))
	return burden{work: s.asks(uploads...), errand: s.asks(small)}, err
}

func (s *stage) deepPNGs(ctx context.Context) (burden, error) {
	upload, err := s.photoUpload(ctx, deepPNG)
	if err != nil {
		return burden{}, err
	}
	upload.status, upload.location, upload.marks = http.StatusUnprocessableEntity, "", []mark{{"more memory", 1}}
	return s.photoBurden(ctx, slices.Repeat([]call{upload}, 4))
}

// mixedPhotos has pictures of several shapes, as one shape's garbage is of no use to another.
func (s *stage) mixedPhotos(ctx context.Context) (burden, error) {
	ordinary, ordinaryErr := s.photoUpload(ctx, cameraJPEG(4000, 3000, 24))
	phone, phoneErr := s.photoUpload(ctx, cameraJPEG(8160, 6144, 24))
	giant, giantErr := s.photoUpload(ctx, func(w io.Writer) error {
		return png.Encode(w, image.NewNRGBA(image.Rect(0, 0, 10_000, 10_000)))
	})
	if err := errors.Join(ordinaryErr, phoneErr, giantErr); err != nil {
		return burden{}, err
	}
	return s.photoBurden(ctx, slices.Repeat([]call{ordinary, ordinary, phone, phone, phone, giant}, 4))
}
