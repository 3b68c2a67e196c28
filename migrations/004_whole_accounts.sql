-- +goose Up

ALTER TABLE accounts
    ADD bio    text NOT NULL DEFAULT '',
    ADD theme  text NOT NULL DEFAULT 'system' CHECK (theme IN ('system', 'light', 'dark')),
    ADD avatar text NOT NULL DEFAULT ''; -- names its files; empty if there is none
CREATE INDEX accounts_by_avatar ON accounts (avatar) WHERE avatar <> '';

-- Single-use links. Only the hash of a link's token is kept.
CREATE TABLE password_resets (
    token_hash bytea PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON password_resets (account_id);

CREATE TABLE invitations (
    token_hash bytea PRIMARY KEY,
    expires_at timestamptz NOT NULL
);
