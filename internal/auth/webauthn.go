package auth

import (
	"context"
	"net/url"

	"github.com/go-webauthn/webauthn/protocol"
	"github.com/go-webauthn/webauthn/webauthn"

	"pastime/internal/account"
	"pastime/internal/platform/fault"
)

var errBadPasskey = fault.Field("", "passkey.refused")

// relyingParty returns nil for an address that passkeys cannot have. A passkey stands alone,
// so it must be one that the device can find by itself, and that checks its holder.
func relyingParty(origin *url.URL) *webauthn.WebAuthn {
	if origin == nil {
		return nil
	}
	party, _ := webauthn.New(&webauthn.Config{ // It refuses only a host that is no domain name.
		RPID: origin.Hostname(), RPDisplayName: "Pastime", RPOrigins: []string{origin.String()},
		AuthenticatorSelection: protocol.AuthenticatorSelection{
			ResidentKey: protocol.ResidentKeyRequirementRequired, RequireResidentKey: protocol.ResidentKeyRequired(),
			UserVerification: protocol.VerificationRequired,
		},
		ExtensionsUnsolicitedOutputPolicy: protocol.UnsolicitedOutputPolicyIgnore, // Password managers add outputs of their own.
	})
	return party
}

// holder is someone's passkeys, as the library wants them.
type holder struct {
	handle      []byte
	name        string
	credentials webauthn.Credentials
}

func (h holder) WebAuthnID() []byte                         { return h.handle }
func (h holder) WebAuthnName() string                       { return h.name }
func (h holder) WebAuthnDisplayName() string                { return h.name }
func (h holder) WebAuthnCredentials() []webauthn.Credential { return h.credentials }

// with adds a passkey. All of an account's have one handle, so that a device keeps one passkey for it.
func (h holder) with(c account.Credential) holder {
	h.handle, h.credentials = c.UserHandle, append(h.credentials, webauthn.Credential{
		ID: c.CredentialID, PublicKey: c.PublicKey,
		Flags: webauthn.CredentialFlags{BackupEligible: c.BackupEligible}, Authenticator: webauthn.Authenticator{SignCount: c.SignCount},
	})
	return h
}

// challenged uses up the challenge that an answer names, and refuses one that was made for another purpose.
func (s *Service) challenged(ctx context.Context, c Client, purpose Purpose, answered protocol.CollectedClientData) (webauthn.SessionData, error) {
	a, err := s.take(ctx, c, "passkey", answered.Challenge)
	switch {
	case err != nil:
		return webauthn.SessionData{}, err
	case a.Purpose != purpose || s.passkeys == nil:
		return webauthn.SessionData{}, errBadPasskey
	}
	return *a.Challenge, nil
}

// madePasskey checks a browser's answer to a request for a new passkey.
func (s *Service) madePasskey(ctx context.Context, c Client, purpose Purpose, answer string) (*account.Passkey, error) {
	parsed, err := protocol.ParseCredentialCreationResponseBytes([]byte(answer))
	if err != nil {
		return nil, errBadPasskey
	}
	asked, err := s.challenged(ctx, c, purpose, parsed.Response.CollectedClientData)
	if err != nil {
		return nil, err
	}
	made, err := s.passkeys.CreateCredential(holder{handle: asked.UserID}, asked, parsed)
	if err != nil {
		return nil, s.refusePasskey(ctx, err)
	}
	return account.NewPasskey(account.Credential{
		Host: asked.RelyingPartyID, CredentialID: made.ID, UserHandle: asked.UserID, PublicKey: made.PublicKey,
		SignCount: made.Authenticator.SignCount, BackupEligible: made.Flags.BackupEligible,
	}, c.UserAgent), nil
}

// usedPasskey checks a browser's answer to a request for a signature, and returns the id of the passkey's account.
func (s *Service) usedPasskey(ctx context.Context, c Client, purpose Purpose, answer string) (int64, error) {
	parsed, err := protocol.ParseCredentialRequestResponseBytes([]byte(answer))
	if err != nil {
		return 0, errBadPasskey
	}
	asked, err := s.challenged(ctx, c, purpose, parsed.Response.CollectedClientData)
	if err != nil {
		return 0, err
	}
	return s.parts.Accounts.UsePasskey(ctx, parsed.RawID, func(stored account.Credential) (uint32, error) {
		asked.UserID = stored.UserHandle // The passkey says whose it is.
		used, err := s.passkeys.ValidateLogin(holder{}.with(stored), asked, parsed)
		switch {
		case err != nil:
			return 0, s.refusePasskey(ctx, err)
		case used.Authenticator.CloneWarning: // Its count has not gone up, so there is a copy of it.
			return 0, errBadPasskey
		}
		return used.Authenticator.SignCount, nil
	})
}

// refusePasskey logs the cause, which is most often a PASTIME_URL that is not the address in the browser.
func (s *Service) refusePasskey(ctx context.Context, cause error) error {
	s.log.InfoContext(ctx, "a passkey was refused", "origin", s.passkeys.Config.RPOrigins[0], "cause", cause)
	return errBadPasskey
}
