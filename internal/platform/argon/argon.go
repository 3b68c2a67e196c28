// Package argon hashes passwords with argon2id.
package argon

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"time"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"pastime/internal/platform/fault"
)

// cost is argon2id's parameters. Each hash states its own, so they can be raised later.
type cost struct {
	memoryKiB, passes uint32
	lanes             uint8
}

const (
	costFormat = "m=%d,t=%d,p=%d"
	hashWait   = 5 * time.Second
)

var currentCost = cost{memoryKiB: 19 << 10, passes: 2, lanes: 1}

// Hasher bounds how many passwords are hashed at once, as each takes a core and 19 MB.
type Hasher struct{ slots chan struct{} }

// NewHasher returns a hasher. A process needs just one.
func NewHasher() *Hasher { return &Hasher{make(chan struct{}, min(runtime.GOMAXPROCS(0), 4))} }

// Hash returns what is stored for a password, in the PHC string format.
func (h *Hasher) Hash(ctx context.Context, password string) (string, error) {
	return h.hash(ctx, password, []byte(rand.Text()), currentCost)
}

func (h *Hasher) hash(ctx context.Context, password string, salt []byte, c cost) (string, error) {
	select {
	case h.slots <- struct{}{}:
		defer func() { <-h.slots }()
	case <-time.After(hashWait):
		return "", fault.ErrBusy
	case <-ctx.Done():
		return "", ctx.Err()
	}
	key := argon2.IDKey(norm.NFKC.Bytes([]byte(password)), salt, c.passes, c.memoryKiB, c.lanes, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s",
		argon2.Version, c.memoryKiB, c.passes, c.lanes, encode(salt), encode(key)), nil
}

// Matches takes as long for an empty stored hash as for a real one, so timing reveals no usernames.
func (h *Hasher) Matches(ctx context.Context, password, stored string) (bool, error) {
	c, salt := currentCost, []byte("no such account")
	if parts := strings.Split(stored, "$"); len(parts) == 6 {
		_, costErr := fmt.Sscanf(parts[3], costFormat, &c.memoryKiB, &c.passes, &c.lanes)
		var saltErr error
		salt, saltErr = base64.RawStdEncoding.DecodeString(parts[4])
		if costErr != nil || saltErr != nil || c.passes == 0 || c.lanes == 0 {
			return false, errors.New("a stored password hash is damaged")
		}
	}
	hash, err := h.hash(ctx, password, salt, c)
	return err == nil && subtle.ConstantTimeCompare([]byte(hash), []byte(stored)) == 1, err
}
