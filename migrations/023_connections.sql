-- +goose Up

CREATE TABLE tokens (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id  bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    secret_hash bytea NOT NULL UNIQUE,
    name        text NOT NULL,
    scope       text NOT NULL CHECK (scope IN ('read', 'write')),
    created_at  timestamptz NOT NULL,
    used_at     timestamptz
);
CREATE INDEX ON tokens (account_id);

CREATE TABLE calendar_feeds (
    account_id bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    secret     text NOT NULL UNIQUE,
    created_at timestamptz NOT NULL
);

CREATE TABLE webhooks (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    url        text NOT NULL,
    format     text NOT NULL CHECK (format IN ('json', 'text')),
    events     text[] NOT NULL,
    enabled    boolean NOT NULL DEFAULT true,
    secret     bytea NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON webhooks (account_id);

CREATE TABLE webhook_deliveries (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    webhook_id bigint NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    hobby_id   bigint REFERENCES hobbies ON DELETE CASCADE,
    message_id uuid NOT NULL DEFAULT gen_random_uuid(),
    topic      text NOT NULL, -- tells an event from all others, so that none is sent twice
    event      jsonb NOT NULL,
    created_at timestamptz NOT NULL,
    tries      smallint NOT NULL DEFAULT 0,
    outcome    text NOT NULL DEFAULT '', -- of the latest try
    status     smallint NOT NULL DEFAULT 0, -- of its answer
    next_at    timestamptz, -- NULL once it is over
    UNIQUE (webhook_id, topic)
);
CREATE INDEX ON webhook_deliveries (webhook_id, id);
CREATE INDEX ON webhook_deliveries (hobby_id);
