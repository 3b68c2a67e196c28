-- +goose Up

CREATE TABLE reactions (
    record_id  bigint NOT NULL REFERENCES records ON DELETE CASCADE,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    kind       smallint NOT NULL CHECK (kind BETWEEN 1 AND 4),
    counted    boolean NOT NULL DEFAULT true, -- cleared while the account is not active
    created_at timestamptz NOT NULL,
    PRIMARY KEY (record_id, account_id)
);
CREATE INDEX reactions_by_account ON reactions (account_id) INCLUDE (record_id, kind);
CREATE INDEX reactions_by_time ON reactions (created_at) INCLUDE (record_id) WHERE counted;

-- The 30-day ranking; docs/architecture.md explains how these tables work together.

-- A delta of 0 says that the record's eligibility may have changed.
CREATE TABLE ranking_outbox (
    record_id  bigint NOT NULL,
    reacted_at timestamptz,
    delta      smallint NOT NULL
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);

-- The scores count reactions made at or after edge. Whoever locks this row may write them.
CREATE TABLE ranking_window (
    edge      timestamptz NOT NULL,
    singleton boolean PRIMARY KEY DEFAULT true CHECK (singleton)
);
INSERT INTO ranking_window (edge) VALUES ('epoch');

CREATE SEQUENCE ranking_order CACHE 1;

-- A row outlives its record at score 0, so that an old Redis learns of the removal.
CREATE TABLE ranking_scores (
    record_id bigint PRIMARY KEY,
    reactions integer NOT NULL, -- in the window
    score     integer NOT NULL, -- the same, or 0 while the record is not eligible
    seq       bigint NOT NULL UNIQUE
);
CREATE INDEX ranking_scores_by_rank ON ranking_scores (score, record_id) WHERE score > 0;

CREATE TABLE ranking_audits (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    audited_at  timestamptz NOT NULL,
    ranked      integer NOT NULL,
    table_wrong integer NOT NULL,
    redis_wrong integer NOT NULL
);

-- +goose StatementBegin
CREATE FUNCTION rankable_records() RETURNS TABLE (id bigint)
LANGUAGE sql STABLE AS $$
    SELECT id FROM visible_records(0)
$$;

CREATE FUNCTION rank_reaction() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF OLD.counted THEN
        INSERT INTO ranking_outbox VALUES (OLD.record_id, OLD.created_at, -1);
    END IF;
    IF NEW.counted THEN
        INSERT INTO ranking_outbox VALUES (NEW.record_id, NEW.created_at, 1);
    END IF;
    RETURN NULL;
END $$;

CREATE FUNCTION rank_record() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ranking_outbox VALUES (NEW.id, NULL, 0);
    RETURN NULL;
END $$;

CREATE FUNCTION rank_account() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO ranking_outbox SELECT id, NULL, 0 FROM records WHERE account_id = NEW.id;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER rank AFTER INSERT OR DELETE OR UPDATE OF counted, created_at ON reactions
    FOR EACH ROW EXECUTE FUNCTION rank_reaction();
CREATE TRIGGER rank AFTER UPDATE ON records
    FOR EACH ROW WHEN (OLD.audience <> NEW.audience) EXECUTE FUNCTION rank_record();
CREATE TRIGGER rank AFTER UPDATE ON accounts
    FOR EACH ROW WHEN (OLD.status <> NEW.status) EXECUTE FUNCTION rank_account();
