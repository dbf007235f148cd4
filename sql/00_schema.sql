\echo Use "CREATE EXTENSION dst" to load this file. \quit

-- Nothing that a user has created may be picked up by an unqualified name below.
SET LOCAL search_path = pg_catalog, pg_temp;

CREATE SCHEMA dst;
COMMENT ON SCHEMA dst IS 'Lenses, certified answers, traces, reviews and feeds.';
GRANT USAGE ON SCHEMA dst TO PUBLIC;
