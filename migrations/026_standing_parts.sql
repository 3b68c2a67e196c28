-- +goose Up

-- Its person left the club after the last day, so it is never counted again, even if they come back.
ALTER TABLE challenge_parts ADD stands boolean NOT NULL DEFAULT false;
