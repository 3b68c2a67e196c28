-- +goose Up

-- Counts pass from Redis in batches. A batch's id is saved with its counts, so none is added twice.
CREATE TABLE saved_batches (
    id  bigint PRIMARY KEY,
    day date NOT NULL
);

CREATE TABLE closed_days (
    day       date PRIMARY KEY,
    closed_at timestamptz NOT NULL
);

-- A record's views in each of the site's days, weeks and months, and in all (from 1 January 1970).
CREATE TABLE record_views (
    record_id bigint NOT NULL REFERENCES records ON DELETE CASCADE,
    period    text NOT NULL CHECK (period IN ('today', 'week', 'month', 'all')),
    first_day date NOT NULL,
    views     bigint NOT NULL,
    PRIMARY KEY (record_id, period, first_day)
);
CREATE INDEX record_views_by_rank ON record_views (period, first_day, views, record_id) WHERE period <> 'all';

-- Unlike the rows above, these outlive a record.
CREATE TABLE site_views (
    day   date PRIMARY KEY,
    views bigint NOT NULL
);

CREATE TABLE keyword_counts (
    day       date NOT NULL,
    keyword   text NOT NULL, -- folded
    people    integer NOT NULL,
    newcomers integer NOT NULL, -- those of them who were not counted as such in the six days before
    PRIMARY KEY (day, keyword)
);

-- The published snapshot. It has more than ten rows, so that denying a keyword leaves no gap.
CREATE TABLE popular_keywords (
    place        integer PRIMARY KEY,
    keyword      text NOT NULL,
    was          integer NOT NULL, -- its place in the top ten before, or 0
    published_at timestamptz NOT NULL
);

CREATE TABLE denied_keywords (
    keyword text PRIMARY KEY CHECK (keyword <> '')
);

-- Records that may have begun to match a search. A cached result knows the snapshot that it was read in,
-- and each reader adds the rows that this snapshot did not see.
CREATE TABLE search_changes (
    record_id  bigint NOT NULL,
    written_by xid8 NOT NULL DEFAULT pg_current_xact_id(),
    written_at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX search_changes_by_writer ON search_changes (written_by);

CREATE INDEX records_not_public ON records (account_id, id) INCLUDE (audience) WHERE audience <> 'public';
CREATE INDEX hobbies_by_category ON hobbies (category);

-- What the search for people reads: the username and name, folded, and their grams.
CREATE TABLE account_words (
    account_id bigint PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    words      text NOT NULL,
    grams      text[] NOT NULL
);
CREATE INDEX account_words_by_gram ON account_words USING gin (grams) WITH (fastupdate = off);

-- +goose StatementBegin
CREATE FUNCTION note_new_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO search_changes SELECT record_id FROM written;
    RETURN NULL;
END $$;

CREATE FUNCTION note_new_audience() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO search_changes VALUES (NEW.id);
    RETURN NULL;
END $$;

-- In the C locale lower knows only ASCII, so the other common capitals are spelled out.
CREATE FUNCTION fold_name(name text) RETURNS text LANGUAGE sql IMMUTABLE AS $$
    SELECT normalize(replace(translate(
        lower(regexp_replace(normalize(name, NFKD), '[\u0300-\u036F\uFE00-\uFE0F]', '', 'g')),
        'ÆÐØÞĐŁŒẞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩςАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЄІ',
        'æðøþđłœßαβγδεζηθικλμνξοπρστυφχψωσабвгдежзиклмнопрстуфхцчшщъыьэюяєі'), 'ß', 'ss'), NFKC)
$$;

-- Runs of one to three characters within a word. Names are short, so they can afford the third.
CREATE FUNCTION name_grams(folded text) RETURNS text[] LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    RETURN ARRAY(
        SELECT substr(word, i, n) FROM string_to_table(folded, ' ') word,
            generate_series(1, 3) n, generate_series(1, length(word) - n + 1) i);
END $$;

CREATE FUNCTION index_account() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    folded text := fold_name(NEW.username || ' ' || NEW.name);
BEGIN
    INSERT INTO account_words VALUES (NEW.id, folded, name_grams(folded))
    ON CONFLICT (account_id) DO UPDATE SET words = excluded.words, grams = excluded.grams;
    RETURN NULL;
END $$;
-- +goose StatementEnd

CREATE TRIGGER search_insert AFTER INSERT ON record_words
    REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION note_new_words();
CREATE TRIGGER search_update AFTER UPDATE ON record_words
    REFERENCING NEW TABLE AS written FOR EACH STATEMENT EXECUTE FUNCTION note_new_words();
CREATE TRIGGER search AFTER UPDATE ON records
    FOR EACH ROW WHEN (OLD.audience <> NEW.audience) EXECUTE FUNCTION note_new_audience();
CREATE TRIGGER search AFTER INSERT OR UPDATE OF username, name ON accounts
    FOR EACH ROW EXECUTE FUNCTION index_account();

INSERT INTO account_words
SELECT id, folded, name_grams(folded) FROM accounts, fold_name(username || ' ' || name) folded;
