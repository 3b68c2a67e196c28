-- +goose Up

-- An upload on its way from preview to done. It is kept in PostgreSQL so that any instance can go on with it.
CREATE TABLE imports (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name       text NOT NULL,
    size       bigint NOT NULL,
    state      text NOT NULL DEFAULT 'waiting' CHECK (state IN ('waiting', 'running', 'done', 'failed')),
    choices    jsonb NOT NULL DEFAULT '{}',
    progress   jsonb NOT NULL DEFAULT '{}',
    failure    jsonb,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON imports (account_id);

CREATE TABLE import_chunks (
    import_id bigint NOT NULL REFERENCES imports ON DELETE CASCADE,
    number    integer NOT NULL,
    data      bytea NOT NULL,
    PRIMARY KEY (import_id, number)
);
ALTER TABLE import_chunks ALTER data SET STORAGE EXTERNAL; -- most of it is compressed already
