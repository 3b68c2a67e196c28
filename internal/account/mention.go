package account

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"pastime/internal/platform/fault"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/text"
)

var (
	// An @ that follows a Latin letter, a digit or a slash is part of an address.
	mentionPattern = regexp.MustCompile(`(?:^|[^\p{Latin}0-9_@/])([@＠]` + usernameRun + `)`)

	// What may follow a name without a space: punctuation, or one of Korean's particles and forms of address.
	afterName   = regexp.MustCompile(`^([.-]+($|[가-힣])|\.\.|[님씨]|([아야이가은는을를도의와과]|이?랑|한테|에게|께)[.-]*$)`)
	endsInLatin = regexp.MustCompile(`[^가-힣]$`)
	korean      = regexp.MustCompile(`^[가-힣]`)
)

// Mentions finds each @name in a text, with whatever is joined to its end.
func Mentions(s string) (found []text.Span) {
	if !strings.ContainsAny(s, "@＠") {
		return nil
	}
	links := text.Links(s)
	for _, at := range mentionPattern.FindAllStringSubmatchIndex(s, -1) {
		if !slices.ContainsFunc(links, func(link text.Span) bool { return link.Start < at[3] && at[2] < link.End }) {
			found = append(found, text.Span{Start: at[2], End: at[3]})
		}
	}
	return found
}

// readings returns the username keys that a mention may stand for.
func readings(mention string) []string {
	typed := strings.TrimPrefix(UsernameKey(mention), "@")
	keys := []string{typed}
	for i := range text.Start(typed, MaxUsername+1) {
		if name, rest := typed[:i], typed[i:]; afterName.MatchString(rest) || endsInLatin.MatchString(name) && korean.MatchString(rest) {
			keys = append(keys, name)
		}
	}
	return keys
}

// Mentioned returns whom one of a text's Mentions stands for, if the viewer may see them.
func (s *Service) Mentioned(ctx context.Context, viewer Viewer, mention string) (_ Author, err error) {
	defer fault.Wrap(&err, "find who was mentioned")
	return FindMentioned(ctx, s.db, viewer.ID, mention)
}

// FindMentioned is Mentioned within a transaction. A longer name that is out of sight does not give way to a shorter one.
func FindMentioned(ctx context.Context, db postgres.DB, viewer int64, mention string) (Author, error) {
	return postgres.Row[Author](ctx, db, `
		SELECT id, username, name, avatar
		FROM (SELECT * FROM accounts WHERE username_key = ANY($2) ORDER BY length(username_key) DESC LIMIT 1) named
		JOIN visible_accounts($1) USING (id)`, viewer, readings(mention))
}
