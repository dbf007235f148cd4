-- A draft of tables that declare nothing, and the answers that it gives.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET client_min_messages = error;
SELECT no_plan();

CREATE SCHEMA yard;
CREATE SCHEMA office;
CREATE TABLE office.clients (id int, name text, mail text, verifier text);
CREATE TABLE office.notes (id int);
CREATE TABLE yard.notes (id int);
CREATE TABLE yard.job_log (id int, client_id int, currency text, "it's ""odd""" text);
CREATE VIEW yard.jobs AS SELECT id, client_id, currency FROM yard.job_log;
CREATE TABLE yard.parts (job_id int, price numeric, quantity int);
INSERT INTO office.clients VALUES
  (1, 'Aino', 'aino@a.test', '$2b$10$' || repeat('x', 53)), (2, 'Bo', 'bo@a.test', NULL);
INSERT INTO yard.job_log VALUES (1, 1, 'EUR', 'x'), (2, 2, 'SEK', 'y'), (3, 2, 'SEK', 'z');
INSERT INTO yard.parts VALUES (1, 10, 1), (2, 200, 2), (3, 400, 4), (3, 800, 8);

SET LOCAL timezone = 'Asia/Tokyo';
CREATE TEMP TABLE drafted AS SELECT dst_draft('yard, office') AS files;
SELECT alike(files ->> 'lenses/yard_office/lens.yaml', '%timezone: %Asia/Tokyo%', 'the zone is the server''s') FROM drafted;
SELECT ok(files ?& ARRAY['semantic/entities/yard_note.yaml', 'semantic/entities/office_note.yaml'],
  'tables of one name are told apart by their schemas') FROM drafted;
SELECT alike(files ->> 'semantic/relationships/job__client.yaml', '%inferred: true%',
  'a view''s key to another schema is inferred, and marked') FROM drafted;
SELECT alike(files ->> 'semantic/entities/client.yaml', '%hide: [verifier]%', 'a hash is known by its form') FROM drafted;
SELECT throws_ok($$SELECT dst_draft('yard, ofice')$$, '42704', NULL, 'each schema must exist');
SELECT throws_ok($$SELECT dst_draft(',')$$, '42704', NULL, 'and there must be one');
SET LOCAL timezone = 'UTC+3';
SELECT alike(dst_draft('yard') ->> 'lenses/yard/lens.yaml', '%timezone: UTC %', 'an offset is no zone');

SELECT count(*) AS applied FROM drafted, dst_apply(files) \gset
SELECT count(*) AS probed FROM dst_probe() \gset
CREATE FUNCTION ask(question text) RETURNS jsonb RETURN dst_ask(question, 'yard_office')::jsonb;

SELECT is(ask('total quantity for Bo') -> 'rows', '[[14]]', 'an answer crosses inferred joins');
SELECT ok(ask('total quantity for Bo') -> 'assumptions' ?& ARRAY[
  'The join part.job_id = job.id is inferred: no foreign key declares it.',
  'The join job.client_id = client.id is inferred: no foreign key declares it.'], 'and states each');
SELECT is(ask('total quantity') -> 'assumptions', '[]', 'one that crosses none states none');

SELECT is(ask('total price') ->> 'status', 'clarification', 'the currencies of a parent are not added');
SELECT is(ask('average price by client') ->> 'status', 'clarification', 'nor averaged');
SELECT ok(ask('total price by currency') -> 'rows' @> '[["EUR", 10], ["SEK", 1400]]', 'each has its total');
SELECT is(ask('total price in SEK') -> 'rows', '[[1400]]', 'one can be named');
SELECT is(ask('total price by job') ->> 'row_count', '3', 'a job has one');
SELECT is(ask('how many parts') -> 'rows', '[[4]]', 'a count has none');

SELECT is_empty($$SELECT FROM dst.value_dictionary AS saved WHERE saved::text LIKE '%@a.test%'$$,
  'a probe saves no e-mail address');
SELECT is(ask('how many clients have mail "bo@a.test"') -> 'rows', '[[1]]', 'but one can be asked for');

SELECT count(*) AS applied FROM drafted, dst_apply(replace(replace(files::text,
  'hide: [verifier]', ''), '{name: mail}', '{name: mail}\n  - {name: verifier}')::jsonb) \gset
SELECT count(*) AS probed FROM dst_probe() \gset
SELECT is_empty($$SELECT FROM dst.value_dictionary AS saved WHERE saved::text LIKE '%$2b$%'$$,
  'nor a secret that a lens shows');

UPDATE office.clients SET verifier = 'plain';
ALTER TABLE office.clients ADD pw text DEFAULT 'opensesame';
SELECT count(*) AS applied FROM drafted, dst_apply(replace(replace(files::text,
  'hide: [verifier]', ''), '{name: mail}', '{name: pw}\n  - {name: verifier}')::jsonb) \gset
SELECT count(*) AS probed FROM dst_probe() \gset
SELECT set_eq($$SELECT member FROM dst.stored_dictionary WHERE entity = 'client'$$, ARRAY['name', 'verifier'],
  'nor a column that is named as one');

-- More rows than a sample has.
CREATE SCHEMA big;
CREATE TABLE big.carts AS SELECT least(n, 19999) AS id, n AS cart_no,
  CASE WHEN n = 20000 THEN 'NOK' ELSE 'EUR' END AS currency, 1 AS total FROM generate_series(1, 20000) AS n;
CREATE TABLE big.tips AS SELECT 1 + n / 2 AS cart_no, 'EUR' AS currency, 1 AS amount FROM generate_series(1, 20000) AS n;
ANALYZE big.carts;
SELECT alike(dst_draft('big') ->> 'semantic/entities/cart.yaml', '%primary_key: [cart_no]%unit_from: currency%',
  'a repeat and a currency are found beyond the sample');
SELECT unalike(dst_draft('big') ->> 'semantic/entities/tip.yaml', '%unit_from%', 'one currency can be added');
SELECT ok(dst_draft('big') ? 'semantic/relationships/tip__cart.yaml', 'and a key is found');

CREATE VIEW big.broken AS SELECT 1 / (cart_no - cart_no) AS id FROM big.tips;
SELECT ok(dst_draft('big') ? 'semantic/entities/broken.yaml', 'a view that fails is drafted from its names');

CREATE ROLE draft_reader;
GRANT EXECUTE ON FUNCTION dst_draft TO draft_reader;
GRANT USAGE ON SCHEMA office TO draft_reader;
GRANT SELECT (id, name) ON office.clients TO draft_reader;
SET ROLE draft_reader;
SELECT alike(dst_draft('office') ->> 'semantic/entities/client.yaml', '%primary_key: [id]%hide: [mail, verifier, pw]%',
  'rows are read as the caller, and what the caller may not read is hidden');
RESET ROLE;

CREATE SCHEMA till;
CREATE TABLE till.bills (id int PRIMARY KEY, issued_on date, paid_on date, is_paid bool);
INSERT INTO till.bills VALUES (1, '2025-03-01', '2025-04-02', true), (2, '2025-02-01', '2025-03-02', true),
  (3, '2025-02-01', '2025-03-09', true), (4, '2025-03-20', NULL, false);
SELECT count(*) AS applied FROM dst_apply(dst_draft('till')) \gset
SELECT is(dst_ask('how many bills were paid in March 2025', 'till')::jsonb -> 'rows', '[[2]]', 'a flag''s word before a period is its date');
SELECT is(dst_ask('number of bills paid in March 2025', 'till')::jsonb -> 'rows', '[[2]]', 'with no verb too');
SELECT is(dst_ask('how many paid bills in March 2025', 'till')::jsonb -> 'rows', '[[1]]', 'but not before its noun');

SELECT * FROM finish();
ROLLBACK;
