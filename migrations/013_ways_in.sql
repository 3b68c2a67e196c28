-- +goose Up

-- Mail goes only to email. A new address waits in new_email until its owner confirms it.
ALTER TABLE accounts
    ADD new_email         text NOT NULL DEFAULT '',
    ADD unsubscribe_token uuid NOT NULL UNIQUE DEFAULT gen_random_uuid(); -- it can only stop reminders by mail

CREATE TABLE email_confirmations (
    token_hash bytea PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    email      text NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON email_confirmations (account_id);

-- Browsers that have signed in to an account. Unlike a device, one is remembered after it signs out.
CREATE TABLE known_browsers (
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    token_hash bytea NOT NULL,
    seen_at    timestamptz NOT NULL,
    PRIMARY KEY (account_id, token_hash)
);
