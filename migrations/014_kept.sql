-- +goose Up

-- Writes that have been done, so that one that is sent again is answered as the first time.
CREATE TABLE used_keys (
    key        bytea PRIMARY KEY,
    account_id bigint REFERENCES accounts ON DELETE CASCADE, -- NULL for the write that deleted one
    result     jsonb NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON used_keys (account_id, expires_at);
ALTER TABLE comments DROP digest;

-- A goal that has been replaced still gives the cards up to the number of stickers that there were then.
CREATE TABLE past_goals (
    hobby_id bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    until    integer NOT NULL CHECK (until > 0),
    days     integer NOT NULL CHECK (days >= 0),
    PRIMARY KEY (hobby_id, until)
);

-- The weekday on which an account's weeks began before each change of it. 0 is Sunday.
CREATE TABLE past_week_starts (
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    changed_on date NOT NULL,
    weekday    smallint NOT NULL CHECK (weekday BETWEEN 0 AND 6),
    PRIMARY KEY (account_id, changed_on)
);

-- Days that a change of zone or day start moved today across. One that was cut short is excused. One that had
-- ended and was opened again is not, and is noted so that ending it a second time excuses nothing.
CREATE TABLE crossed_days (
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    day        date NOT NULL,
    excused    boolean NOT NULL,
    PRIMARY KEY (account_id, day)
);

-- The best streak as it stood before a change of settings. It holds for as long as its days have their records.
CREATE TABLE best_streaks (
    hobby_id  bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    weekly    boolean NOT NULL,
    length    integer NOT NULL,
    first_day date NOT NULL,
    last_day  date NOT NULL,
    records   integer NOT NULL,
    PRIMARY KEY (hobby_id, weekly)
);

-- Nobody chose the sticker, so it says nothing of how the day felt. Of earlier records that can only be guessed,
-- and only the latest are still summed up.
ALTER TABLE records ADD sticker_assumed boolean NOT NULL DEFAULT false;
UPDATE records SET sticker_assumed = true WHERE sticker = 'happy' AND note = '' AND day > current_date - 10;

CREATE INDEX records_by_account_and_day ON records (account_id, day, id);

-- A report outlives its reporter's account.
ALTER TABLE reports
    ALTER reporter_id DROP NOT NULL,
    DROP CONSTRAINT reports_reporter_id_fkey,
    ADD FOREIGN KEY (reporter_id) REFERENCES accounts ON DELETE SET NULL;
