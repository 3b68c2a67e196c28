package doctor

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"pastime/internal/platform/llm"
	"pastime/internal/platform/postgres"
)

func (s *Service) database(ctx context.Context) []Finding {
	type facts struct {
		Version, Size    string
		Durable, Standby bool
		Used, Most       int
		Discarded        int
	}
	f, err := postgres.Row[facts](ctx, s.db, `
		SELECT split_part(current_setting('server_version'), ' ', 1), pg_size_pretty(pg_database_size(current_database())),
			current_setting('fsync') = 'on' AND current_setting('synchronous_commit') <> 'off', pg_is_in_recovery(),
			(SELECT count(*) FROM pg_stat_activity WHERE datname IS NOT NULL), current_setting('max_connections')::int,
			(SELECT count(*) FROM river_job WHERE state = 'discarded')`)
	if err != nil {
		return failure(err)
	}
	findings := []Finding{{Level: OK, Message: "doctor.database_ok", Name: f.Version, Value: f.Size}}
	if f.Standby {
		findings = append(findings, Finding{Level: Failure, Message: "doctor.database_standby"})
	}
	if !f.Durable {
		findings = append(findings, Finding{Level: Warning, Message: "doctor.database_not_durable"})
	}
	if share := 100 * f.Used / f.Most; share >= nearlyFull {
		findings = append(findings, Finding{Level: Warning, Message: "doctor.database_crowded", N: share})
	}
	if f.Discarded > 0 {
		findings = append(findings, Finding{Level: Warning, Message: "doctor.jobs_discarded", N: f.Discarded})
	}
	return findings
}

func (s *Service) storage(ctx context.Context) []Finding {
	// The suffix keeps it out of a backup that is being taken.
	key := "doctor-" + strings.ToLower(rand.Text()) + ".tmp"
	if err := s.files.Put(ctx, key, []byte(key)); err != nil {
		return failure(err)
	}
	if err := errors.Join(s.readBack(ctx, key), s.files.Delete(ctx, key)); err != nil {
		return failure(err)
	}
	return []Finding{{Level: OK, Message: "doctor.storage_ok"}}
}

func (s *Service) readBack(ctx context.Context, key string) error {
	file, err := s.files.Open(ctx, key)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(file)
	if err == nil && string(data) != key {
		return errors.New("a file came back changed")
	}
	return err
}

func (s *Service) mailServer(ctx context.Context) []Finding {
	if !s.mail.Configured() {
		return []Finding{{Level: OK, Message: "doctor.mail_off"}}
	}
	if err := s.mail.Check(ctx); err != nil {
		return failure(err)
	}
	return []Finding{{Level: OK, Message: "doctor.mail_ok"}}
}

func (s *Service) model(ctx context.Context) []Finding {
	c := s.settings
	if c.AIURL == "" {
		return []Finding{{Level: OK, Message: "doctor.model_off"}}
	}
	client, err := llm.New(llm.Config{URL: c.AIURL, Model: c.AIModel, Key: c.AIKey, Timeout: c.AITimeout}, s.now)
	if err == nil {
		_, err = client.Ask(ctx, llm.Question{
			Instructions: "Answer in JSON.", Input: `Reply with {"ok":true}.`, SchemaName: "check",
			Schema: json.RawMessage(`{"type":"object","properties":{"ok":{"type":"boolean"}},"required":["ok"],"additionalProperties":false}`),
		})
	}
	if err != nil {
		return failure(err)
	}
	return []Finding{{Level: OK, Message: "doctor.model_ok", Name: c.AIModel}}
}
