// Package event lists the writes that other features must follow.
//
// The feature that owns a table publishes within its transaction, and does not know who listens. A subscriber
// can read and write in that transaction, and registers with Tx.AfterCommit whatever must wait for the commit.
package event

import (
	"context"

	"pastime/internal/platform/amount"
	"pastime/internal/platform/day"
	"pastime/internal/platform/postgres"
)

// Bus holds every topic. Features subscribe when they are built.
type Bus struct {
	Status      Topic[Status]
	Profile     Topic[int64] // The account with this id has a new name or avatar.
	HobbyEdit   Topic[HobbyEdit]
	HobbyDelete Topic[HobbyDelete]
	Records     Topic[Records]
	Recorded    Topic[Recorded]
	Comments    Topic[Comments]
	Follow      Topic[Pair]    // One of the two has started or stopped following the other.
	Block       Topic[Pair]    // One of the two has blocked or unblocked the other.
	Reports     Topic[[]int64] // A report has changed what these accounts see.
	SignUp      Topic[SignUp]
	Clubs       Topic[[]int64] // A change to a club has changed what these accounts see.
	Shares      Topic[Shares]
	Left        Topic[Left]
	Disconnect  Topic[int64] // The account with this id wants whatever programs and services it has let in shut out.
}

// Status says that an account has been suspended, restored or marked for deletion.
// It is published once more just before a deleted account's rows are removed.
type Status struct {
	Account int64
	Active  bool
}

// SignUp says that an account has been made by someone who brought an invitation.
type SignUp struct {
	Account    int64
	Invitation string
	Needed     bool // Nothing but this invitation lets them in.
}

// HobbyEdit says that a hobby's settings have been saved.
type HobbyEdit struct {
	Account, ID int64
	NewName     string        // empty if the name is the same
	Categories  []string      // the old and the new, if they differ
	NarrowTo    string        // the audience that its records are to be narrowed to, if any
	LeavesClubs bool          // Its records are to be shared with no club.
	Convert     amount.Factor // what its records' amounts are to be multiplied by; 0 if they stay
}

// HobbyDelete says that a hobby is about to be deleted. Its records are still there.
type HobbyDelete struct{ Account, ID int64 }

// Records says that some of an account's records have been written, or are about to be deleted.
type Records struct {
	Account    int64
	IDs        []int64
	Public     bool // One of them is public, or was until now.
	Visibility bool // Who may see them has changed: they are new, deleted or hidden, or have another audience.
}

// Recorded says that a person has just recorded a day that had no record. An import does not say so.
type Recorded struct {
	Account, Hobby, Record int64
	Day                    day.Date
	Minutes                int
	Amount                 amount.Amount
}

// Comments says that some comments on a record have been written, or are about to be deleted.
type Comments struct {
	Record int64
	IDs    []int64
}

// Shares says that a club's index has caught up with what some members have shared for some days.
type Shares struct {
	Club     int64
	Accounts []int64
	Days     day.Range
}

// Left says that someone is no longer in a club, since a day on their own calendar.
type Left struct {
	Club, Account int64
	Day           day.Date
}

// Pair is two accounts.
type Pair struct{ A, B int64 }

// Topic is one kind of event, with its subscribers.
type Topic[T any] struct {
	subscribers []func(context.Context, *postgres.Tx, T) error
}

// Subscribe adds a subscriber. It is not safe once events are being published.
func (t *Topic[T]) Subscribe(subscriber func(context.Context, *postgres.Tx, T) error) {
	t.subscribers = append(t.subscribers, subscriber)
}

// Publish calls each subscriber in turn, and stops at the first error.
func (t *Topic[T]) Publish(ctx context.Context, tx *postgres.Tx, e T) error {
	for _, subscriber := range t.subscribers {
		if err := subscriber(ctx, tx, e); err != nil {
			return err
		}
	}
	return nil
}
