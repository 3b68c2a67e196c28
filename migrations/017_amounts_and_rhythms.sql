-- +goose Up

-- Amounts are in thousandths of the hobby's unit. 0 is none.
ALTER TABLE hobbies
    ADD unit          text NOT NULL DEFAULT '',
    ADD weekly_amount integer NOT NULL DEFAULT 0 CHECK (weekly_amount BETWEEN 0 AND 1000000000);

-- The index holds all that statistics read, so years of them need no visit to the table.
ALTER TABLE records
    ADD amount integer NOT NULL DEFAULT 0 CHECK (amount BETWEEN 0 AND 1000000000),
    DROP CONSTRAINT one_record_a_day,
    ADD CONSTRAINT one_record_a_day UNIQUE (hobby_id, day) INCLUDE (id, account_id, audience, hidden, minutes, amount);

-- A hobby has one owner. Without knowing so, the planner expects one record where a query names both,
-- and asks the visibility rule about the owner again for each of thousands.
CREATE STATISTICS records_of_a_hobby (dependencies) ON hobby_id, account_id FROM records;
ANALYZE records;

-- A target has one rhythm. The lowest bit of weekdays is Sunday, and all seven are a per_week of 7.
ALTER TABLE targets
    ADD weekdays  smallint NOT NULL DEFAULT 0 CHECK (weekdays BETWEEN 0 AND 126),
    ADD per_month smallint NOT NULL DEFAULT 0 CHECK (per_month BETWEEN 0 AND 31),
    DROP CONSTRAINT targets_per_week_check,
    ADD CHECK (per_week BETWEEN 0 AND 7),
    ADD CONSTRAINT one_rhythm CHECK (num_nonnulls(nullif(per_week, 0), nullif(weekdays, 0), nullif(per_month, 0)) = 1);

ALTER TABLE best_streaks ALTER weekly TYPE text USING CASE WHEN weekly THEN 'week' ELSE 'day' END;
ALTER TABLE best_streaks RENAME weekly TO span;
ALTER TABLE best_streaks ADD CHECK (span IN ('day', 'week', 'month'));

ALTER TABLE reminders ADD minute smallint NOT NULL DEFAULT 0 CHECK (minute IN (0, 15, 30, 45));

CREATE TABLE timers (
    hobby_id   bigint PRIMARY KEY REFERENCES hobbies ON DELETE CASCADE,
    started_at timestamptz NOT NULL,
    day        date NOT NULL -- its owner's date at that moment, which gets the minutes
);
