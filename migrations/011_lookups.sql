-- +goose Up

-- The visibility rule asks this of the author of every record and comment that it admits.
CREATE INDEX active_accounts ON accounts (id) WHERE status = 'active';

-- The search for people walks the newest accounts first, and need not visit the table for each.
CREATE INDEX account_words_in_order ON account_words (account_id) INCLUDE (words);
