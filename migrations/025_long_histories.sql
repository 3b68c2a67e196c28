-- +goose Up

-- Cast as a whole, the CASE was text that was parsed again for every record.
CREATE OR REPLACE FUNCTION visible_accounts(viewer bigint) RETURNS TABLE (id bigint, reach audience)
LANGUAGE sql STABLE AS $$
    SELECT a.id, CASE
        WHEN a.id = viewer THEN 'private'::audience
        WHEN viewer <> 0
            AND EXISTS (SELECT FROM follows WHERE follower_id = viewer AND followee_id = a.id)
            AND EXISTS (SELECT FROM follows WHERE follower_id = a.id AND followee_id = viewer) THEN 'friends'::audience
        ELSE 'public'::audience END
    FROM accounts a
    WHERE a.status = 'active' AND (viewer = 0 OR a.id NOT IN (SELECT id FROM hidden_accounts(viewer)))
$$;

-- The rule's half about a record, given how far its author lets the viewer in. Only the two functions below call it.
CREATE FUNCTION records_within(viewer bigint, reach audience) RETURNS SETOF records
LANGUAGE sql STABLE AS $$
    SELECT * FROM records r
    WHERE (r.audience = 'public' OR r.audience <= reach OR viewer <> 0 AND r.clubs IS NOT NULL AND r.clubs && (SELECT clubs_of(viewer)))
        AND (NOT r.hidden OR r.account_id = viewer)
        AND (viewer = 0 OR r.id NOT IN (SELECT id FROM reported_by(viewer, 'record')))
$$;

CREATE OR REPLACE FUNCTION visible_records(viewer bigint) RETURNS SETOF records
LANGUAGE sql STABLE AS $$
    SELECT r.* FROM visible_accounts(viewer) a, records_within(viewer, a.reach) r WHERE r.account_id = a.id
$$;

-- One author's visible_records. The planner expects a few, and would look their author up again for each of ten years' records.
-- The + 0 leaves the choice of index to the caller's own condition, on the hobby or the author.
CREATE FUNCTION visible_records_of(viewer bigint, author bigint) RETURNS SETOF records
LANGUAGE sql STABLE AS $$
    SELECT r.* FROM (SELECT (SELECT reach FROM visible_accounts(viewer) WHERE id = author) AS reach) a, records_within(viewer, a.reach) r
    WHERE r.account_id + 0 = author AND EXISTS (SELECT FROM visible_accounts(viewer) WHERE id = author)
$$;

-- With all that the visibility rule reads, the Following feed picks its page without visiting the table.
DROP INDEX records_by_account;
CREATE INDEX records_by_account ON records (account_id, coalesce(shared_at, created_at), id) INCLUDE (shared_at, created_at, audience, hidden, clubs, hobby_id);

-- An index answers alone only for pages that have been vacuumed. By default the newest fifth of the records, which people read most, may not be.
ALTER TABLE records SET (autovacuum_vacuum_insert_scale_factor = 0.01);

-- A search among one's own records walks them from the newest.
CREATE INDEX records_by_account_and_id ON records (account_id, id);
