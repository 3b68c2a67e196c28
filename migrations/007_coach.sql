-- +goose Up

-- A request for ideas holds one of its day's slots, whatever Redis remembers.
CREATE TABLE coach_requests (
    id         text PRIMARY KEY, -- the reservation's id in Redis
    hobby_id   bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    day        date NOT NULL, -- the person's own
    slot       integer NOT NULL CHECK (slot > 0),
    expires_at timestamptz, -- null once it is answered
    UNIQUE (hobby_id, day, slot)
);

CREATE TABLE coach_ideas (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hobby_id bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    day      date NOT NULL, -- when it arrived, which may be the day after its request's
    activity text NOT NULL,
    why      text NOT NULL,
    minutes  integer NOT NULL CHECK (minutes BETWEEN 1 AND 1440),
    built_in boolean NOT NULL
);
CREATE INDEX coach_ideas_by_hobby ON coach_ideas (hobby_id, day);

-- The accounts whose notes may be sent to the model.
CREATE TABLE coach_note_consents (
    account_id bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    given_at   timestamptz NOT NULL
);

-- Model calls, by the site's day. Neither a new time zone nor a deleted hobby lowers these counts.
CREATE TABLE coach_account_calls (
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    day        date NOT NULL,
    calls      integer NOT NULL,
    PRIMARY KEY (account_id, day)
);

CREATE TABLE coach_site_calls (
    day      date PRIMARY KEY,
    calls    integer NOT NULL,
    failures integer NOT NULL DEFAULT 0
);
