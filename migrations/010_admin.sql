-- +goose Up

-- Public records that an admin keeps out of the ranking.
CREATE TABLE ranking_exclusions (
    record_id bigint PRIMARY KEY REFERENCES records ON DELETE CASCADE
);

-- The first few of the scores that an audit repaired.
ALTER TABLE ranking_audits ADD examples jsonb NOT NULL DEFAULT '[]';
CREATE INDEX ON ranking_audits (audited_at);

-- The top of the ranking as each audit left it. record_id is no foreign key, so a past night keeps its places.
CREATE TABLE ranking_nights (
    audit_id  bigint NOT NULL REFERENCES ranking_audits ON DELETE CASCADE,
    place     integer NOT NULL,
    record_id bigint NOT NULL,
    score     integer NOT NULL,
    PRIMARY KEY (audit_id, place)
);

-- A verification or a rebuild that an admin asked for.
CREATE TABLE ranking_checks (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    rebuild      boolean NOT NULL,
    stage        text NOT NULL CHECK (stage IN ('queued', 'filling', 'recounting', 'done', 'failed')),
    requested_at timestamptz NOT NULL,
    ranked       integer NOT NULL DEFAULT 0,
    table_wrong  integer NOT NULL DEFAULT 0,
    redis_wrong  integer NOT NULL DEFAULT 0,
    examples     jsonb NOT NULL DEFAULT '[]'
);
CREATE UNIQUE INDEX one_check_at_a_time ON ranking_checks (rebuild) WHERE stage NOT IN ('done', 'failed');

-- Accounts are named by id alone, so a deleted one leaves no name behind.
CREATE TABLE admin_log (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    admin_id   bigint REFERENCES accounts ON DELETE SET NULL,
    action     text NOT NULL,
    account_id bigint REFERENCES accounts ON DELETE SET NULL, -- whom it was done to
    subject    text NOT NULL, -- the id of a record or a report, a keyword, or the name of a job
    done_at    timestamptz NOT NULL
);
CREATE INDEX ON admin_log (admin_id);
CREATE INDEX ON admin_log (account_id);

CREATE INDEX reports_by_target ON reports (target, target_id);

-- +goose StatementBegin
CREATE OR REPLACE FUNCTION rankable_records() RETURNS TABLE (id bigint)
LANGUAGE sql STABLE AS $$
    SELECT r.id FROM visible_records(0) r WHERE NOT EXISTS (SELECT FROM ranking_exclusions WHERE record_id = r.id)
$$;

CREATE FUNCTION rank_exclusion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ranking_outbox VALUES (coalesce(NEW.record_id, OLD.record_id), NULL, 0);
    RETURN NULL;
END $$;

CREATE FUNCTION note_restored_account() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO search_changes SELECT id FROM records WHERE account_id = NEW.id AND audience = 'public';
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER rank AFTER INSERT OR DELETE ON ranking_exclusions
    FOR EACH ROW EXECUTE FUNCTION rank_exclusion();

-- A search result that was cached while a record was hidden learns that it is back.
CREATE TRIGGER search_shown_again AFTER UPDATE ON records
    FOR EACH ROW WHEN (OLD.hidden AND NOT NEW.hidden) EXECUTE FUNCTION note_new_audience();
CREATE TRIGGER search_restored AFTER UPDATE ON accounts
    FOR EACH ROW WHEN (OLD.status <> 'active' AND NEW.status = 'active') EXECUTE FUNCTION note_restored_account();
