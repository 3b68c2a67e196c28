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
    days       integer NOT NULL DEFAULT 0, -- on which they have shared a record; derived as club_records is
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

-- Each club's index of the records that are shared with it, less those that a moderator has hidden. It is derived
-- from records.clubs through the outbox, so that saving a record waits for none of it. It grants no access.
CREATE TABLE club_records (
    record_id  bigint NOT NULL,
    club_id    bigint NOT NULL,
    account_id bigint NOT NULL,
    day        date NOT NULL,
    id         bigint NOT NULL, -- the order of the feed
    PRIMARY KEY (club_id, record_id),
    FOREIGN KEY (club_id, account_id) REFERENCES club_members ON DELETE CASCADE
);
CREATE INDEX club_records_in_order ON club_records (club_id, id) INCLUDE (record_id);
CREATE INDEX club_records_by_day ON club_records (club_id, day, record_id) INCLUDE (account_id);
CREATE INDEX club_records_by_member ON club_records (club_id, account_id, day) INCLUDE (record_id);

-- Records whose share with a club has begun, changed or ended.
CREATE TABLE club_outbox (
    club_id    bigint NOT NULL,
    record_id  bigint NOT NULL,
    account_id bigint NOT NULL,
    day        date NOT NULL,
    id         bigint GENERATED ALWAYS AS IDENTITY
) WITH (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 2000);
CREATE INDEX ON club_outbox (club_id);

-- What an organiser has taken out. It names the day, so that deleting the record and making it again changes nothing.
CREATE TABLE club_exclusions (
    hobby_id bigint NOT NULL REFERENCES hobbies ON DELETE CASCADE,
    day      date NOT NULL,
    club_id  bigint NOT NULL REFERENCES clubs ON DELETE CASCADE,
    PRIMARY KEY (hobby_id, day, club_id)
);

-- The clubs that a hobby's new records are shared with, in order. NULL for none.
ALTER TABLE hobbies ADD clubs bigint[];

-- The clubs that a record is shared with, likewise. Leaving a club takes it off, so these are all its author's.
-- As the row has them, the visibility rule looks nothing up for each record.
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

CREATE FUNCTION note_share() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO club_outbox
    SELECT unnest(OLD.clubs || NEW.clubs), coalesce(NEW.id, OLD.id), coalesce(NEW.account_id, OLD.account_id), coalesce(NEW.day, OLD.day);
    RETURN NULL;
END $$;

CREATE FUNCTION note_unit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO club_outbox SELECT unnest(clubs), id, account_id, day FROM records WHERE hobby_id = NEW.id AND amount > 0;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER club_insert AFTER INSERT ON records FOR EACH ROW WHEN (NEW.clubs IS NOT NULL) EXECUTE FUNCTION note_share();
CREATE TRIGGER club_delete AFTER DELETE ON records FOR EACH ROW WHEN (OLD.clubs IS NOT NULL) EXECUTE FUNCTION note_share();
CREATE TRIGGER club_update AFTER UPDATE ON records
    FOR EACH ROW WHEN (coalesce(OLD.clubs, NEW.clubs) IS NOT NULL
        AND (OLD.clubs, OLD.hidden, OLD.minutes, OLD.amount) IS DISTINCT FROM (NEW.clubs, NEW.hidden, NEW.minutes, NEW.amount))
    EXECUTE FUNCTION note_share();
CREATE TRIGGER club AFTER UPDATE ON hobbies FOR EACH ROW WHEN (OLD.unit <> NEW.unit) EXECUTE FUNCTION note_unit();
