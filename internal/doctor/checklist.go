package doctor

import (
	"context"
	"slices"
	"sync"
	"time"
)

// A page waits for the checklist, so an address that gives no answer is given up on sooner than by the command.
const checklistTimeout = 5 * time.Second

// Checklist is the few checks that decide whether a site is ready for other people.
type Checklist struct {
	Address, Backups, Mail, Joining Check
	Local                           bool // The address works, but only on the site's own machine.
}

// Checklist runs them side by side.
func (s *Service) Checklist(ctx context.Context) (list Checklist) {
	ctx, cancel := context.WithTimeout(ctx, checklistTimeout)
	defer cancel()
	var checks sync.WaitGroup
	checks.Go(func() { list.Address = Check{"doctor.address", s.address(ctx)} })
	checks.Go(func() { list.Mail = Check{"doctor.mail", s.mailServer(ctx)} })
	list.Backups, list.Joining = s.Backups(ctx), s.joining()
	checks.Wait()
	list.Local = list.Address.Findings[0].Message == "doctor.address_local"
	return list
}

func (s *Service) joining() Check {
	return Check{"doctor.joining", []Finding{
		{Level: OK, Message: "doctor.signup_" + s.Settings.Signup},
		{Level: OK, Message: "doctor.readers_" + s.Settings.Readers},
	}}
}

// Fine reports whether a check found neither a failure nor a risk.
func (c Check) Fine() bool {
	return !slices.ContainsFunc(c.Findings, func(f Finding) bool { return f.Level != OK })
}
