-- +goose Up

ALTER TABLE devices
    ADD lifetime  interval NOT NULL DEFAULT '168 hours', -- of its sign-in, from refreshed_at
    ADD proved_at timestamptz; -- when its person last confirmed who they are

-- An account that has one of these may have an empty password_hash.
CREATE TABLE passkeys (
    id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id      bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name            text NOT NULL,
    host            text NOT NULL, -- the only one at which it works
    credential_id   bytea NOT NULL CONSTRAINT passkey_is_unique UNIQUE,
    user_handle     bytea NOT NULL,
    public_key      bytea NOT NULL, -- in COSE form
    sign_count      bigint NOT NULL,
    backup_eligible boolean NOT NULL,
    created_at      timestamptz NOT NULL,
    used_at         timestamptz
);
CREATE INDEX ON passkeys (account_id);

-- Who an account's person is at an OpenID Connect provider.
CREATE TABLE logins (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    issuer     text NOT NULL,
    subject    text NOT NULL,
    name       text NOT NULL, -- for display only
    created_at timestamptz NOT NULL,
    CONSTRAINT login_is_unique UNIQUE (issuer, subject),
    CONSTRAINT one_login_a_provider UNIQUE (account_id, issuer)
);
