package jobs

import (
	"context"
	"time"
)

// MissedBeats is how many rounds a job may go unmarked.
const MissedBeats = missedBeats

// Beat is one round of the heartbeat. The queue must not have been started.
func (q *Queue) Beat(ctx context.Context) error { return q.heartbeat.beat(ctx) }

// BeatEvery sets the pause between rounds. Call it before Start.
func (q *Queue) BeatEvery(interval time.Duration) { q.heartbeat.interval = interval }

// StartWithoutHeartbeat leaves the rounds to the test.
func (q *Queue) StartWithoutHeartbeat(ctx context.Context) error { return q.client.Start(ctx) }
