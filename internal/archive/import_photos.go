package archive

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/archive/history"
	"pastime/internal/photo"
	"pastime/internal/platform/fault"
)

func (run *importRun) addPhotos(ctx context.Context, recordID int64, pictures []Picture) error {
	var photos []photo.Stored
	for _, p := range pictures {
		stored, err := run.restorePicture(ctx, p, run.photos.Restore)
		if err != nil {
			return err
		}
		photos = append(photos, stored)
	}
	run.report(run.Progress)
	_, err := photo.Attach(ctx, run.tx, recordID, photos)
	return err
}

type restoreFunc func(ctx context.Context, viewer account.Viewer, display, thumb []byte) (photo.Stored, error)

func (run *importRun) restorePicture(ctx context.Context, p Picture, restore restoreFunc) (photo.Stored, error) {
	display, err := run.source.zip.ReadFile(p.File, photo.MaxBytes)
	if err != nil {
		return photo.Stored{}, err
	}
	thumb, _ := run.source.zip.ReadFile(p.Thumb, photo.MaxBytes) // Without it, both sizes are made anew.
	stored, err := restore(ctx, run.viewer, display, thumb)
	if fault.Is(err, fault.Invalid) {
		return stored, refusal(fault.Invalid, "archive.bad_picture", history.Args{File: p.File})
	} else if err != nil {
		return stored, err
	}
	stored.Alt = p.Alt
	run.LostAnimation = run.LostAnimation || stored.LostAnimation
	run.stored = append(run.stored, stored)
	run.usage.Pictures += stored.Bytes
	return stored, run.usage.Fits(0)
}
