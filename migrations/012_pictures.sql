-- +goose Up

ALTER TABLE site
    ADD restored_from text NOT NULL DEFAULT '', -- the checksum of the backup, if it was restored
    ADD backup_dir    text NOT NULL DEFAULT '', -- the last folder outside the data folder that got a nightly backup
    ADD backup_keep   integer NOT NULL DEFAULT 0; -- how many the last nightly backup was to keep

-- Each picture whose files the site has put in its store. Nothing else there is ever removed.
CREATE TABLE pictures (
    name         text PRIMARY KEY,
    site         text NOT NULL, -- the id that the site had when it wrote them
    account_id   bigint REFERENCES accounts ON DELETE SET NULL,
    bytes        bigint, -- of both sizes; NULL until a sweep has measured them
    unused_since timestamptz -- when a sweep first found that no row names it
);
CREATE INDEX ON pictures (account_id);

INSERT INTO pictures (name, site, account_id)
SELECT name, site.id, account_id FROM site, (
    SELECT p.name, r.account_id FROM photos p JOIN records r ON r.id = p.record_id
    UNION ALL SELECT avatar, id FROM accounts WHERE avatar <> ''
    UNION ALL SELECT unnest(pictures), author_id FROM reports) named
ON CONFLICT DO NOTHING;

-- This makes the sweep due, so that it measures them as soon as the site starts.
DELETE FROM job_runs WHERE name = 'photo-sweep';
