-- +goose Up

CREATE TABLE clubs (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name          text NOT NULL,
    description   text NOT NULL DEFAULT '',
    words         text NOT NULL, -- both, folded, for search
    notice        text NOT NULL DEFAULT '',
    picture       text NOT NULL DEFAULT '', -- names its files; empty if there is none
    joining       text NOT NULL CHECK (joining IN ('invitation', 'request', 'open')), -- The last two are listed.
    closed        boolean NOT NULL DEFAULT false, -- by an admin
    brings_people boolean NOT NULL DEFAULT false, -- Its link is also an invitation to the site.
    created_at    timestamptz NOT NULL
);

CREATE TABLE club_members (
    club_id    bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    id         bigint GENERATED ALWAYS AS IDENTITY, -- the order in which they joined
    organiser  boolean NOT NULL DEFAULT false,
    muted      boolean NOT NULL DEFAULT false,
    days       integer NOT NULL DEFAULT 0, -- on which they have shared a record; tally keeps it
    joined_at  timestamptz NOT NULL,
    PRIMARY KEY (club_id, account_id)
) WITH (fillfactor = 80);
CREATE INDEX ON club_members (account_id);
CREATE INDEX club_members_in_order ON club_members (club_id, id);

CREATE TABLE club_requests (
    club_id    bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    created_at timestamptz NOT NULL,
    PRIMARY KEY (club_id, account_id)
);
CREATE INDEX ON club_requests (account_id);

-- The token is kept as it is, since organisers are shown their link again.
CREATE TABLE club_invitations (
    club_id    bigint PRIMARY KEY REFERENCES clubs ON DELETE CASCADE,
    token      text NOT NULL UNIQUE,
    expires_at timestamptz,
    places     integer CHECK (places >= 0) -- that are left; NULL for any number
);

CREATE TABLE club_removals (
    club_id    bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    account_id bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    token      text NOT NULL, -- of the link that the club had then
    banned     boolean NOT NULL,
    PRIMARY KEY (club_id, account_id)
);
CREATE INDEX ON club_removals (account_id);

-- A share ends with its author's membership, so a record is only ever shared with a club that its author is in.
CREATE TABLE club_records (
    record_id  bigint NOT NULL REFERENCES records ON DELETE CASCADE,
    club_id    bigint NOT NULL,
    account_id bigint NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY, -- the order of the feed
    day        date NOT NULL, -- These two are the record's, so that counting needs no visit to it.
    hidden     boolean NOT NULL,
    PRIMARY KEY (record_id, club_id),
    FOREIGN KEY (club_id, account_id) REFERENCES club_members ON DELETE CASCADE
);
CREATE INDEX club_records_in_order ON club_records (club_id, id) INCLUDE (record_id);
CREATE INDEX club_records_by_day ON club_records (club_id, day, record_id) INCLUDE (account_id, hidden);
CREATE INDEX club_records_by_member ON club_records (club_id, account_id, day) INCLUDE (record_id, hidden);

-- What an organiser has taken out. It names the day, so that deleting the record and making it again changes nothing.
CREATE TABLE club_exclusions (
    hobby_id bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    day      date NOT NULL,
    club_id  bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    PRIMARY KEY (hobby_id, day, club_id)
);

-- The clubs that a hobby's new records are shared with, in order. NULL for none.
ALTER TABLE hobbies ADD clubs bigint[];

-- A copy of the record's club_records, which a trigger keeps. With it the visibility rule looks nothing up for each record.
ALTER TABLE records
    ADD clubs bigint[],
    DROP CONSTRAINT one_record_a_day,
    ADD CONSTRAINT one_record_a_day UNIQUE (hobby_id, day) INCLUDE (id, account_id, audience, hidden, minutes, amount, clubs);

CREATE TABLE challenges (
    id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    club_id   bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    name      text NOT NULL,
    first_day date NOT NULL,
    last_day  date NOT NULL CHECK (last_day >= first_day),
    measure   text NOT NULL CHECK (measure IN ('days', 'minutes', 'amount')),
    goal      bigint NOT NULL CHECK (goal >= 0), -- in thousandths of the measure; 0 for none
    unit      text NOT NULL,
    prompts   text[] NOT NULL -- from the first day on; empty for a day without one
);
CREATE INDEX ON challenges (club_id, last_day);

-- One person's part in a challenge. It outlives the challenge and their membership, as their card.
CREATE TABLE challenge_parts (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    challenge_id bigint REFERENCES challenges ON DELETE SET NULL,
    account_id   bigint NOT NULL REFERENCES accounts ON DELETE CASCADE,
    sits_out     boolean NOT NULL DEFAULT false,
    -- What they are sharing toward it now.
    days         integer NOT NULL DEFAULT 0,
    minutes      integer NOT NULL DEFAULT 0,
    amount       bigint NOT NULL DEFAULT 0,
    -- The card. It counts those of the records that they ever shared which still exist.
    club         text NOT NULL,
    name         text NOT NULL,
    first_day    date NOT NULL,
    last_day     date NOT NULL,
    records      bigint[] NOT NULL DEFAULT '{}',
    UNIQUE (challenge_id, account_id)
) WITH (fillfactor = 80);
CREATE INDEX ON challenge_parts (account_id);
CREATE INDEX challenge_sitters ON challenge_parts (challenge_id, account_id) WHERE sits_out;

ALTER TABLE notifications
    ADD club_id      bigint REFERENCES clubs ON DELETE CASCADE,
    ADD challenge_id bigint REFERENCES challenges ON DELETE CASCADE;
CREATE INDEX ON notifications (club_id) WHERE club_id IS NOT NULL;
CREATE INDEX ON notifications (challenge_id) WHERE challenge_id IS NOT NULL;

ALTER TABLE reports
    DROP CONSTRAINT reports_target_check,
    ADD CHECK (target IN ('record', 'comment', 'account', 'club'));

ALTER TABLE accounts ADD suggested boolean NOT NULL DEFAULT true;
CREATE INDEX inactive_accounts ON accounts (id) WHERE status <> 'active';
CREATE INDEX shown_hobbies_by_name ON hobbies (name_key, id) WHERE audience <> 'private';

-- The visibility rule, now with clubs in it.

-- +goose StatementBegin
-- The clubs whose records a viewer may see. Unlike the rest it is not inlined, so a query that never asks pays nothing for it.
CREATE FUNCTION clubs_of(viewer bigint) RETURNS bigint[] LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN ARRAY(SELECT club_id FROM club_members m WHERE account_id = viewer AND NOT (SELECT closed FROM clubs WHERE id = m.club_id));
END $$;

CREATE OR REPLACE FUNCTION visible_records(viewer bigint) RETURNS SETOF records
LANGUAGE sql STABLE AS $$
    SELECT r.* FROM records r JOIN visible_accounts(viewer) a ON a.id = r.account_id
    WHERE (r.audience = 'public' OR r.audience <= a.reach OR viewer <> 0 AND r.clubs IS NOT NULL AND r.clubs && (SELECT clubs_of(viewer)))
        AND (NOT r.hidden OR r.account_id = viewer)
        AND (viewer = 0 OR r.id NOT IN (SELECT id FROM reported_by(viewer, 'record')))
$$;

CREATE FUNCTION visible_clubs(viewer bigint) RETURNS SETOF clubs
LANGUAGE sql STABLE AS $$
    SELECT * FROM clubs WHERE NOT closed AND (joining <> 'invitation' OR id = ANY((SELECT clubs_of(viewer))::bigint[]))
$$;

-- All that visible_accounts leaves out. They are few, so a thousand members are checked against them at once.
CREATE FUNCTION unseen_accounts(viewer bigint) RETURNS TABLE (id bigint)
LANGUAGE sql STABLE AS $$
    SELECT id FROM hidden_accounts(viewer) UNION ALL SELECT id FROM accounts WHERE status <> 'active'
$$;

CREATE FUNCTION visible_members(viewer bigint, club bigint) RETURNS SETOF club_members
LANGUAGE sql STABLE AS $$
    SELECT * FROM club_members
    WHERE club_id = club AND club = ANY((SELECT clubs_of(viewer))::bigint[]) AND account_id NOT IN (SELECT id FROM unseen_accounts(viewer))
$$;

-- Links that still let someone in.
CREATE FUNCTION live_invitations(at timestamptz) RETURNS SETOF club_invitations
LANGUAGE sql STABLE AS $$
    SELECT i.* FROM club_invitations i JOIN clubs c ON c.id = i.club_id
    WHERE NOT c.closed AND coalesce(i.expires_at > at, true) AND coalesce(i.places > 0, true)
$$;

-- Two names of a unit that differ only by case, width or an English plural have the same key.
CREATE FUNCTION unit_key(unit text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT regexp_replace(lower(normalize(unit, NFKC)), '(..)s$', '\1')
$$;

-- Counts one member's days again, and their part in the challenges that touch some days. A page adds up these
-- rows, so it reads no more for a year of records than for a day's, and members never wait for each other.
CREATE FUNCTION tally(the_club bigint, member bigint, first date, last date) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    c challenges;
BEGIN
    -- By itself, so that the counts below see what the last holder of the lock has committed.
    PERFORM FROM club_members WHERE club_id = the_club AND account_id = member FOR NO KEY UPDATE;
    IF NOT FOUND THEN
        UPDATE challenge_parts p SET days = 0, minutes = 0, amount = 0
        WHERE account_id = member AND (SELECT club_id FROM challenges WHERE id = p.challenge_id) = the_club;
        RETURN;
    END IF;
    UPDATE club_members SET days = (
        SELECT count(*) FROM (SELECT DISTINCT day FROM club_records WHERE club_id = the_club AND account_id = member AND NOT hidden) shared)
    WHERE club_id = the_club AND account_id = member;

    FOR c IN SELECT * FROM challenges WHERE club_id = the_club AND last_day >= first AND first_day <= last LOOP
        INSERT INTO challenge_parts AS p (challenge_id, account_id, club, name, first_day, last_day, days, minutes, amount, records)
        SELECT c.id, member, (SELECT name FROM clubs WHERE id = c.club_id), c.name, c.first_day, c.last_day,
            count(DISTINCT s.day), coalesce(sum(r.minutes), 0),
            coalesce(sum(r.amount) FILTER (WHERE c.unit <> '' AND (SELECT unit_key(unit) FROM hobbies WHERE id = r.hobby_id) = unit_key(c.unit)), 0),
            coalesce(array_agg(r.id), '{}')
        FROM club_records s, LATERAL (SELECT * FROM records WHERE id = s.record_id OFFSET 0) r
        WHERE s.club_id = c.club_id AND s.account_id = member AND s.day BETWEEN c.first_day AND c.last_day AND NOT s.hidden
        ON CONFLICT (challenge_id, account_id) DO UPDATE SET
            (club, name, first_day, last_day) = (excluded.club, c.name, c.first_day, c.last_day),
            (days, minutes, amount) = (excluded.days, excluded.minutes, excluded.amount),
            records = ARRAY(SELECT DISTINCT unnest(p.records || excluded.records));
    END LOOP;
END $$;

CREATE FUNCTION follow_shares() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE records r SET clubs = (SELECT array_agg(club_id ORDER BY club_id) FROM club_records WHERE record_id = r.id)
    WHERE id = ANY(ARRAY(SELECT record_id FROM changed));
    PERFORM tally(club_id, account_id, min(day), max(day)) FROM changed GROUP BY club_id, account_id ORDER BY club_id, account_id;
    RETURN NULL;
END $$;

CREATE FUNCTION follow_shared_record() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE club_records SET hidden = NEW.hidden WHERE record_id = NEW.id AND hidden <> NEW.hidden;
    PERFORM tally(club, NEW.account_id, NEW.day, NEW.day) FROM unnest(NEW.clubs) club;
    RETURN NULL;
END $$;

CREATE FUNCTION follow_unit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM tally(club_id, account_id, '-infinity', 'infinity') FROM club_members WHERE account_id = NEW.account_id ORDER BY club_id;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER shared AFTER INSERT ON club_records
    REFERENCING NEW TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION follow_shares();
CREATE TRIGGER unshared AFTER DELETE ON club_records
    REFERENCING OLD TABLE AS changed FOR EACH STATEMENT EXECUTE FUNCTION follow_shares();
CREATE TRIGGER tally AFTER UPDATE ON records
    FOR EACH ROW WHEN (NEW.clubs IS NOT NULL AND (OLD.hidden, OLD.minutes, OLD.amount) <> (NEW.hidden, NEW.minutes, NEW.amount))
    EXECUTE FUNCTION follow_shared_record();
CREATE TRIGGER tally AFTER UPDATE ON hobbies FOR EACH ROW WHEN (OLD.unit <> NEW.unit) EXECUTE FUNCTION follow_unit();
