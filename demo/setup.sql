-- Loads the shop and the example project into the current database. Run it from the top of the
-- tree, as a superuser, on a server where dst is installed. It takes the variables of shop.sql.
--
--   psql -f demo/setup.sql
\set ON_ERROR_STOP on
SET client_min_messages = warning;
\ir shop.sql
\ir lenses.sql
