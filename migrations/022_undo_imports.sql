-- +goose Up
ALTER TABLE imports
    DROP CONSTRAINT imports_state_check,
    ADD CONSTRAINT imports_state_check CHECK (state IN ('waiting', 'running', 'done', 'failed', 'undone')),
    ADD restored jsonb, -- the settings before and after, if an archive's were restored
    ADD undone   jsonb; -- what undoing it removed and kept

-- What an import added to a hobby, so that it can be undone. A digest tells whether something has changed since.
CREATE TABLE import_parts (
    import_id      bigint NOT NULL REFERENCES imports ON DELETE CASCADE,
    hobby_id       bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    hobby_digest   uuid, -- null if the hobby was there before
    records        bigint[] NOT NULL,
    record_digests uuid[] NOT NULL,
    activities     bigint[] NOT NULL,
    declined_ideas bigint[] NOT NULL,
    unit           text NOT NULL, -- that it gave to a hobby without one
    pauses_before  jsonb NOT NULL,
    pauses_after   jsonb NOT NULL,
    PRIMARY KEY (import_id, hobby_id)
);
CREATE INDEX ON import_parts (hobby_id);
