package web

import (
	"sync"
	"time"

	"pastime/internal/archive/history"
	"pastime/internal/platform/fault"
	"pastime/web/request"
)

// Uploads wait in temporary files, where no quota counts them. An account may have the largest import on its way, and a quarter more.
const maxArriving = history.MaxArchiveBytes * 5 / 4

var errArriving = &fault.Error{Kind: fault.TooMany, Message: "storage.arriving", RetryAfter: time.Minute}

// arrivals counts the bytes that each account is uploading to this process.
type arrivals struct {
	mu    sync.Mutex
	bytes map[int64]int64
}

// admit counts a request until it ends, or refuses it before anything is read.
func (a *arrivals) admit(r *request.Request, upload request.Upload) error {
	size, who := int64(upload.Files)*upload.Bytes, r.Viewer.ID
	if r.HTTP.ContentLength >= 0 {
		size = min(size, r.HTTP.ContentLength)
	}
	if size == 0 {
		return nil
	}
	if !a.add(who, size) {
		return errArriving
	}
	r.OnClose(func() { a.add(who, -size) })
	return nil
}

func (a *arrivals) add(accountID, size int64) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	switch total := a.bytes[accountID] + size; {
	case total > maxArriving:
		return false
	case total == 0:
		delete(a.bytes, accountID)
	default:
		a.bytes[accountID] = total
	}
	return true
}
