package account

import (
	"cmp"
	"context"
	"net/mail"
	"time"

	"pastime/internal/platform/day"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

const maxEmail = 254

// SignUp is what a new account is made from.
type SignUp struct {
	Username, Password string
	Email              string // optional; it is used once confirmed
	Timezone, Language string
	Door               Door
	Once               string // the key that the form was drawn with, if any

	// Either of these, which the caller has checked, takes the password's place.
	Passkey *Passkey
	Login   *Login
}

// check tidies the form, and refuses a field that is at fault.
func (form *SignUp) check() error {
	form.Username = tidyUsername(form.Username)
	return cmp.Or(checkUsername(form.Username), checkEmail(&form.Email), checkTimezone(&form.Timezone), checkLanguage(&form.Language))
}

var errUsernameTaken = fault.Field("username", "account.username_taken")

// CheckSignUp refuses what SignUp would, apart from the password, and returns the username as it would be stored.
// So a device is not asked to make a passkey for an account that cannot be made.
func (s *Service) CheckSignUp(ctx context.Context, form SignUp) (_ string, err error) {
	defer fault.Wrap(&err, "check a sign-up")
	if err := cmp.Or(s.CheckDoor(ctx, form.Door), form.check()); err != nil {
		return "", err
	}
	if _, err := s.Find(ctx, form.Username); !fault.Is(err, fault.NotFound) {
		return "", cmp.Or(err, errUsernameTaken)
	}
	return form.Username, nil
}

// SignUp makes an account and returns its id. The site's first account is an admin.
func (s *Service) SignUp(ctx context.Context, form SignUp) (id int64, err error) {
	defer fault.Wrap(&err, "create an account")
	if err := cmp.Or(s.CheckDoor(ctx, form.Door), form.check()); err != nil {
		return 0, err
	}
	var hash string
	if form.Passkey == nil && form.Login == nil {
		if hash, err = s.HashPassword(ctx, form.Password); err != nil {
			return 0, err
		}
	}
	err = s.db.InTx(ctx, func(tx *postgres.Tx) error {
		// One at a time, so that only one account can be the first, and an invitation is used once.
		if err := postgres.Lock(ctx, tx, "sign-up"); err != nil {
			return err
		}
		if err := s.checkDoor(ctx, tx, form.Door); err != nil {
			return err
		}
		if id, err = insertAccount(ctx, tx, form, hash, s.now()); err != nil {
			return err
		}
		if err := Index(ctx, tx, id); err != nil {
			return err
		}
		if err := s.useInvitation(ctx, tx, form.Door, id); err != nil {
			return err
		}
		return form.addWayIn(ctx, tx, id, s.now())
	})
	if postgres.Violates(err, "username_is_unique") {
		return 0, errUsernameTaken
	}
	return id, err
}

func (form *SignUp) addWayIn(ctx context.Context, tx *postgres.Tx, id int64, now time.Time) error {
	switch {
	case form.Passkey != nil:
		return insertPasskey(ctx, tx, id, *form.Passkey, now)
	case form.Login != nil:
		return insertLogin(ctx, tx, id, *form.Login, now)
	}
	return NewPassword{Password: form.Password, Once: form.Once}.use(ctx, tx, id, now)
}

func checkEmail(email *string) error {
	if err := text.Line("email", email, maxEmail); err != nil || email == nil || *email == "" {
		return err
	}
	if parsed, err := mail.ParseAddress(*email); err != nil || parsed.Address != *email || len(*email) > maxEmail {
		return fault.Field("email", "account.bad_email")
	}
	return nil
}

// checkTimezone also gives the name its proper spelling.
func checkTimezone(name *string) error {
	if name == nil {
		return nil
	}
	zone, err := day.Zone(*name)
	if err != nil {
		return fault.Field("timezone", "account.bad_timezone")
	}
	*name = zone.String()
	return nil
}

func checkLanguage(language *string) error { return fault.OneOf("language", language, Languages) }
