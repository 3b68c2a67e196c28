package records

import (
	"errors"

	"pastime/internal/platform/fault"
	"pastime/internal/record"
	"pastime/internal/storage"
	"pastime/web/request"
)

// fromQueue reports whether static/files/worker-offline.js sends a form that has waited for signal.
func fromQueue(r *request.Request) bool { return r.Targets("queue") }

// answerQueue answers with words, which the device shows beside what it could not send. Nobody is watching,
// so a new sticker is left for the next page to land.
func answerQueue(r *request.Request, saved record.Saved, err error) error {
	if saved.New {
		r.Earned(saved.ID)
	}
	f, refused := errors.AsType[*fault.Error](err)
	var words string
	switch {
	case err == nil:
		r.Plain("")
		return nil
	case !refused:
		return err
	case f.Kind == fault.NotFound:
		words = r.View.T("queue.hobby_gone")
	case storage.Refused(err):
		words = r.View.T("storage.saved_without")
	case f.Clash != nil && f.Clash.Theirs["note"] != "":
		words = r.View.T("queue.other_note") + "\n" + f.Clash.Theirs["note"]
	case f.Clash != nil:
		words = r.View.T("queue.changed")
	default:
		return err
	}
	r.Fail(f)
	r.Plain(words)
	return nil
}
