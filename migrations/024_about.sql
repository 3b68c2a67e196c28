-- +goose Up

ALTER TABLE site
    ADD name  text NOT NULL DEFAULT '',
    ADD about text NOT NULL DEFAULT '',
    ADD rules text NOT NULL DEFAULT '';
