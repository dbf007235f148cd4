-- The walk of docs/certifying.md, on the demo shop.
\set ECHO none
\set origin :DBNAME
SET client_min_messages = warning;
CREATE DATABASE dst_certifying TEMPLATE template0 ENCODING 'UTF8';
\connect dst_certifying
SET client_min_messages = warning;
\set today 2025-06-30
\set scale 0.1
\i demo/setup.sql
CREATE ROLE regress_dba SUPERUSER;
SET ROLE regress_dba;
RESET client_min_messages;
\set ECHO all
-- 1. A question is declined.
SELECT r->>'status' AS status, r->>'reason' AS reason
FROM dst_ask('What is our churn in 2024?') r;
SELECT r->>'status' AS status, r->>'reason' AS reason
FROM dst_ask('churned customers by country', 'sales') r;
-- 2. The gap shows.
SELECT gap, asks, callers, examples, nearest_lens FROM dst.surface;
-- 3. Certify an answer.
INSERT INTO dst.certified_answer (lens, question, sql)
VALUES ('sales', 'What is our churn in 2024?', $$
  SELECT count(*) AS churned FROM (
    SELECT customer_id FROM shop.orders WHERE ordered_at >= '2023-01-01' AND ordered_at < '2024-01-01'
    EXCEPT
    SELECT customer_id FROM shop.orders WHERE ordered_at >= '2024-01-01' AND ordered_at < '2025-01-01'
  ) AS gone $$)
RETURNING status, verified_by;
-- 4. It is served, and leaves the gap.
SELECT r->>'source' AS source, r->>'confidence' AS confidence, r#>>'{rows,0,0}' AS churned
FROM dst_ask('please, what''s our churn in 2024') r;
SELECT gap, asks, examples FROM dst.surface;
-- 5. A caller flags an answer, and a reviewer corrects it.
SELECT r->>'trace_id' AS trace FROM dst_ask('how many orders', 'sales') r \gset
SELECT dst_flag(:'trace', 'this counts returned orders too') \gset
SELECT question, confidence, state, asks, note FROM dst.review_queue;
SELECT dst_certify(:'trace', $$
  SELECT count(*) AS orders FROM shop.orders WHERE status <> 'returned' $$) AS id \gset
SELECT question, state, ruled_by FROM dst.review_queue;
-- 6. Keep score.
SELECT * FROM dst_test_summary('sales');
SELECT lens, sum(asked) AS asked, sum(correct) AS correct, sum(wrong) AS wrong,
       sum(declined) AS declined, sum(unreviewed) AS unreviewed
FROM dst.observe GROUP BY lens ORDER BY lens;
\set ECHO none
\connect :origin
DROP DATABASE dst_certifying;
DROP ROLE regress_dba;
