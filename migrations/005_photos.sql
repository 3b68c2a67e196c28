-- +goose Up

CREATE TABLE photos (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, -- also their order within a record
    record_id bigint NOT NULL REFERENCES records ON DELETE CASCADE,
    name      text NOT NULL UNIQUE, -- names its files
    digest    bytea NOT NULL, -- of the display size, so that a repeated upload adds nothing
    width     integer NOT NULL,
    height    integer NOT NULL,
    alt       text NOT NULL,
    UNIQUE (record_id, digest)
);
