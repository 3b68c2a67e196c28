package relation

import (
	"context"

	"pastime/internal/account"
	"pastime/internal/notification"
	"pastime/internal/platform/event"
	"pastime/internal/platform/fault"
	"pastime/internal/platform/mirror"
	"pastime/internal/platform/postgres"
	"pastime/internal/platform/rediskey"
)

// Follow makes the viewer a follower of someone whom they may see.
func (s *Service) Follow(ctx context.Context, viewer account.Viewer, username string) (err error) {
	defer fault.Wrap(&err, "follow someone")
	return s.between(ctx, viewer, username, func(tx *postgres.Tx, other int64) error {
		done, err := insertFollow(ctx, tx, viewer.ID, other, s.now())
		if s.mirrorFollow(tx, viewer.ID, other, 1, done.Order); err != nil || !done.Changed {
			return err
		}
		if _, err := s.notifications.Send(ctx, tx, notification.Event{To: other, Kind: notification.Follow, Actor: viewer.ID}); err != nil {
			return err
		}
		return s.events.Follow.Publish(ctx, tx, event.Pair{A: viewer.ID, B: other})
	})
}

// Unfollow ends the viewer's follow, if there is one. Someone whom they neither follow nor may see is not found.
func (s *Service) Unfollow(ctx context.Context, viewer account.Viewer, username string) (err error) {
	defer fault.Wrap(&err, "unfollow someone")
	return s.between(ctx, viewer, username, func(tx *postgres.Tx, other int64) error { return s.endFollow(ctx, tx, viewer, viewer.ID, other) })
}

// RemoveFollower ends someone's follow of the viewer, and with it their friendship. They are not told, and may follow again.
func (s *Service) RemoveFollower(ctx context.Context, viewer account.Viewer, username string) (err error) {
	defer fault.Wrap(&err, "remove a follower")
	return s.between(ctx, viewer, username, func(tx *postgres.Tx, other int64) error { return s.endFollow(ctx, tx, viewer, other, viewer.ID) })
}

func (s *Service) endFollow(ctx context.Context, tx *postgres.Tx, viewer account.Viewer, follower, followee int64) error {
	done, err := deleteFollow(ctx, tx, viewer.ID, follower, followee)
	if s.mirrorFollow(tx, follower, followee, 0, done.Order); err != nil || !done.Changed {
		return err
	}
	return s.events.Follow.Publish(ctx, tx, event.Pair{A: follower, B: followee})
}

// ForFriends is what someone shows only to their friends.
type ForFriends struct{ Records, Hobbies int }

// ForFriends counts what a new friend of the viewer's would see.
func (s *Service) ForFriends(ctx context.Context, viewer account.Viewer) (_ ForFriends, err error) {
	defer fault.Wrap(&err, "count what friends see")
	return postgres.Row[ForFriends](ctx, s.db, `
		SELECT (SELECT count(*) FROM records WHERE account_id = $1 AND audience = 'friends'),
			(SELECT count(*) FROM hobbies WHERE account_id = $1 AND audience = 'friends')`, viewer.ID)
}

// mirrorFollow copies a follow (1) or its end (0) to the mirrors once tx commits.
// It does so even if no row changed, so that pressing a button that was drawn wrong puts it right.
func (s *Service) mirrorFollow(tx *postgres.Tx, follower, followee int64, value int, order int64) {
	tx.AfterCommit(func(ctx context.Context) {
		s.following.Follow(ctx, rediskey.ID(follower), mirror.Write{Member: followee, Value: value, Order: order})
		s.followers.Follow(ctx, rediskey.ID(followee), mirror.Write{Member: follower, Value: value, Order: order})
	})
}
