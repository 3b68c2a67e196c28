-- +goose Up

-- The site's VAPID keys, made when they are first needed.
CREATE TABLE push_keys (
    singleton   boolean PRIMARY KEY DEFAULT true CHECK (singleton),
    private_key text NOT NULL,
    public_key  text NOT NULL
);

CREATE TABLE push_subscriptions (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    device_id  bigint NOT NULL REFERENCES devices ON DELETE CASCADE,
    endpoint   text NOT NULL UNIQUE,
    p256dh     text NOT NULL,
    auth       text NOT NULL,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON push_subscriptions (account_id);
CREATE INDEX ON push_subscriptions (device_id);

CREATE TABLE push_preferences (
    account_id  bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    muted       text[] NOT NULL,
    quiet_from  smallint CHECK (quiet_from BETWEEN 0 AND 23), -- on the person's own clock; NULL for no quiet hours
    quiet_until smallint NOT NULL CHECK (quiet_until BETWEEN 0 AND 23)
);

-- When an entry of an inbox was last pushed, or is next to be.
CREATE TABLE push_turns (
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    tag        text NOT NULL,
    at         timestamptz NOT NULL,
    PRIMARY KEY (account_id, tag)
);

-- A reaction's notification is written in one statement, which cannot enqueue its delivery.
ALTER TABLE notifications ADD undelivered boolean NOT NULL DEFAULT false;
CREATE INDEX notifications_undelivered ON notifications (id) WHERE undelivered;
