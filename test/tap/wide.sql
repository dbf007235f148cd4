-- A lens of 600 tables that share their columns' names and values.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET client_min_messages = error;
SELECT no_plan();

CREATE SCHEMA wide;
CREATE TABLE wide.invoices (id int, status text, amount numeric);
INSERT INTO wide.invoices VALUES (1, 'open', 5), (2, 'paid', 7), (3, 'paid', 11);
SELECT format('CREATE VIEW wide.%s AS TABLE wide.invoices', translate('a' || n || 'ets', '0123456789', 'bcdfghklmn'))
FROM generate_series(1, 600) AS n \gexec
SELECT count(*) AS applied FROM dst_apply(dst_draft('wide')) \gset
SELECT count(*) AS probed FROM dst_probe() \gset

-- Loading this lens is many times a millisecond's work.
SET LOCAL dst.timeout = '1ms';
SELECT dst_ask('total amount by status') AS late \gset
SELECT dst_query('{"group_by": ["invoice.status"]}', 'wide') AS late_request \gset
RESET dst.timeout;
SELECT is(:'late'::jsonb ->> 'reason', 'timeout', 'dst.timeout ends an ask that has run no query');
SELECT alike(:'late'::jsonb ->> 'answer', '%working on the question took longer than 1 ms%', 'and says so');
SELECT is(:'late_request'::jsonb ->> 'reason', 'timeout', 'as it does a request');
SELECT is((SELECT count(*) FROM dst.trace WHERE reason = 'timeout'), 2::bigint, 'both leave a trace');

SELECT is(dst_ask('total amount of invoices')::jsonb -> 'rows', '[[23]]', 'with time enough, the table that is named is read');
SELECT is(dst_ask('how many invoices are paid')::jsonb -> 'rows', '[[2]]', 'also by a value that all tables hold');
SELECT is(dst_ask('total amount by status') ->> 'status', 'clarification', 'a question that names none is asked about');

-- A reading is kept, but not for a caller who may not see the value that it rests on.
CREATE ROLE wide_stranger;
UPDATE dst.stored_lens SET allow_everyone = true;
GRANT USAGE ON SCHEMA wide TO wide_stranger;
GRANT SELECT (id) ON wide.invoices TO wide_stranger;
SELECT alike(dst_ask('number of PAID invoices', 'wide') ->> 'reading', '%"paid"%', 'the owner is told the stored value');
SET LOCAL ROLE wide_stranger;
SELECT dst_ask('number of PAID invoices', 'wide') AS strangers \gset
RESET ROLE;
SELECT unalike(:'strangers'::text, '%paid%', 'and the next role on the connection is not');

SELECT * FROM finish();
ROLLBACK;
