-- +goose Up

-- An empty character is the category's own. An empty level has not been said.
ALTER TABLE hobbies
    ADD character text NOT NULL DEFAULT '',
    ADD level     text NOT NULL DEFAULT '';

-- The latest milestone of a hobby that has had its moment.
CREATE TABLE moments (
    hobby_id bigint PRIMARY KEY REFERENCES hobbies ON DELETE CASCADE,
    stickers integer NOT NULL CHECK (stickers > 0)
);

-- Ideas that are never offered again. They outlast the rows of coach_ideas.
CREATE TABLE declined_ideas (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    hobby_id bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    activity text NOT NULL
);
CREATE UNIQUE INDEX declined_once ON declined_ideas (hobby_id, md5(activity));
