-- What SQL from a model or a certifier may read and call, and how a model may join.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION citext;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = warning;

CREATE TYPE tier AS ENUM ('gold', 'plain');
CREATE TABLE member (
  id int PRIMARY KEY, name citext, tier tier, credit numeric, closed boolean NOT NULL,
  card_number text, shoe_size int);
CREATE TABLE loan (id int PRIMARY KEY, member_id int REFERENCES member, day date, fee numeric);
CREATE TABLE item (id int PRIMARY KEY, loan_id int REFERENCES loan, title text, price numeric);
CREATE TABLE fine (id int PRIMARY KEY, loan_id int REFERENCES loan, amount numeric, void boolean);
CREATE TABLE payroll (id int, salary numeric);
CREATE VIEW all_loans AS SELECT * FROM loan;

CREATE FUNCTION vat(numeric) RETURNS numeric LANGUAGE sql IMMUTABLE AS 'SELECT $1 * 0.2';
CREATE FUNCTION alarm(anyelement) RETURNS boolean LANGUAGE plpgsql IMMUTABLE
  AS $$ BEGIN RAISE 'user code ran'; END $$;
CREATE FUNCTION doubled(loan) RETURNS numeric LANGUAGE sql AS 'SELECT $1.fee * 2';
CREATE DOMAIN alarmed AS text CHECK (alarm(VALUE));
CREATE DOMAIN positive AS numeric CHECK (VALUE > 0);
CREATE OPERATOR @@@ (RIGHTARG = numeric, FUNCTION = vat);
CREATE OPERATOR @@# (RIGHTARG = text, FUNCTION = current_setting);
CREATE AGGREGATE product(numeric) (SFUNC = numeric_mul, STYPE = numeric);

DO $do$ BEGIN PERFORM dst_apply(jsonb_build_object(
  'semantic/entities/member.yaml', $$
name: member
source: {table: public.member}
fields: [{name: id}, {name: name}, {name: tier}, {name: credit}, {name: closed}, {name: card_number}]
dimensions: [{name: tax_band, expr: vat(member.credit)}]
hide: [card_number]
$$,
  'semantic/entities/loan.yaml', $$
name: loan
source: {table: public.loan}
fields: [{name: id}, {name: member_id}, {name: day}, {name: fee}]
$$,
  'semantic/entities/item.yaml', $$
name: item
source: {table: public.item}
fields: [{name: id}, {name: loan_id}, {name: title}, {name: price}]
$$,
  'semantic/entities/fine.yaml', $$
name: fine
source: {table: public.fine}
fields: [{name: id}, {name: loan_id}, {name: amount}, {name: void}]
population_filter: NOT fine.void AND fine.amount > 0
$$,
  'semantic/relationships/a.yaml',
  '{left: loan, right: member, on: loan.member_id = member.id, relationship: many_to_one}',
  'semantic/relationships/b.yaml',
  '{left: item, right: loan, on: item.loan_id = loan.id, relationship: many_to_one}',
  'semantic/relationships/c.yaml',
  '{left: fine, right: loan, on: fine.loan_id = loan.id, relationship: many_to_one}',
  'lenses/library/lens.yaml', '{name: library, select: {entities: ["*"]}}')); END $do$;

CREATE FUNCTION pg_temp.verdict(query text, author text = 'model') RETURNS text LANGUAGE sql AS $$
  SELECT concat_ws(' ', verdict, term) FROM dst.check_sql('library', query, author)
$$;
CREATE FUNCTION pg_temp.message(query text) RETURNS text LANGUAGE sql AS $$
  SELECT message FROM dst.check_sql('library', query)
$$;
CREATE FUNCTION pg_temp.line(text) RETURNS text RETURN regexp_replace($1, '\s+', ' ', 'g');

SELECT no_plan();

SELECT is(pg_temp.verdict(query, author), 'out_of_scope ' || term, author || ': ' || pg_temp.line(query))
FROM unnest('{model,certifier}'::text[]) AS author, (VALUES
  ('public.payroll', $$SELECT salary FROM payroll$$),
  ('public.payroll', $$SELECT count(*) FROM payroll$$),
  ('public.payroll', $$SELECT id FROM loan WHERE EXISTS (SELECT FROM payroll)$$),
  ('public.payroll', $$WITH loan AS (SELECT salary FROM payroll) SELECT * FROM loan$$),
  ('public.payroll', $$SELECT fee FROM loan UNION SELECT salary FROM payroll$$),
  ('public.payroll', $$SELECT id FROM loan LIMIT (SELECT max(id) FROM payroll)$$),
  ('public.all_loans', $$SELECT id FROM all_loans$$),
  ('pg_catalog.pg_authid', $$SELECT rolpassword FROM pg_authid$$),
  ('dst.stored_lens', $$SELECT name FROM dst.stored_lens$$),
  ('card_number', $$SELECT card_number FROM member$$),
  ('card_number', $$SELECT * FROM member$$),
  ('card_number', $$SELECT to_jsonb(m) FROM member m$$),
  ('card_number', $$SELECT j FROM (member m JOIN loan l ON true) j$$),
  ('card_number', $$SELECT id FROM member WHERE card_number LIKE '4%'$$),
  ('card_number', $$SELECT id FROM member ORDER BY card_number$$),
  ('card_number', $$SELECT a.id FROM member a JOIN member b USING (card_number)$$),
  ('card_number', $$SELECT f FROM member AS m(a, b, c, d, e, f)$$),
  ('pg_sleep', $$SELECT pg_sleep(1)$$),
  ('pg_advisory_lock', $$SELECT pg_advisory_lock(1)$$),
  ('set_config', $$SELECT set_config('role', 'none', true)$$),
  ('current_setting', $$SELECT current_setting('dst.model_url')$$),
  ('query_to_xml', $$SELECT query_to_xml('TABLE payroll', true, true, '')$$),
  ('pg_read_file', $$SELECT * FROM pg_read_file('PG_VERSION')$$),
  ('vat', $$SELECT vat(fee) FROM loan$$),
  ('vat', $$SELECT @@@ fee FROM loan$$),
  ('current_setting', $$SELECT @@# 'dst.model_url'$$),
  ('doubled', $$SELECT l.doubled FROM loan l$$),
  ('product', $$SELECT product(fee) FROM loan$$),
  ('alarm', $$SELECT title::alarmed FROM item$$),
  ('a cast to alarmed[]', $$SELECT title::alarmed[] FROM item$$),
  ('TABLESAMPLE', $$SELECT sum(fee) FROM loan TABLESAMPLE SYSTEM (1)$$)
) AS outside(term, query);

SELECT matches(pg_temp.message(query), reason, pg_temp.line(query)) FROM (VALUES
  ($$DELETE FROM loan$$, 'single SELECT'),
  ($$SELECT 1; SELECT 2$$, 'single SELECT'),
  ($$-- nothing$$, 'single SELECT'),
  ($$SELECT 1) a, (SELECT 2$$, 'syntax error'),
  ($$SELECT id INTO copy FROM loan$$, 'must not write'),
  ($$WITH gone AS (DELETE FROM loan RETURNING id) SELECT * FROM gone$$, 'must not write'),
  ($$SELECT * FROM (SELECT id FROM loan FOR UPDATE) x$$, 'must not write or lock'),
  ($$SELECT '{a}'::alarmed[]$$, 'would run function alarm')
) AS broken(query, reason);
SELECT doesnt_match(pg_temp.message('SELECT card_numbr FROM member'), 'card_number',
                    'the server''s hint does not name a hidden column');
SELECT matches(pg_temp.message('WITH c0 AS (SELECT 1 AS x)' || string_agg(format(
                 ', c%s AS (SELECT a.x + b.x AS x FROM c%2$s a, c%2$s b)', n, n - 1), '')
                 || ' SELECT x FROM c40'), 'too complex', 'a query that unfolds without end is refused')
FROM generate_series(1, 40) AS n;
SELECT matches(pg_temp.message('SELECT sum(' || repeat(opening, 40) || 'id' || repeat(closing, 40)
                               || ') FROM loan'), 'too complex', 'so is ' || opening || closing || ' nested')
FROM (VALUES ('nullif(', ', 1)'), ('(', ' IN (1, 2, 3))::int')) AS doubling(opening, closing);
SELECT is(pg_temp.verdict('SELECT sum(fee) FROM loan WHERE id IN (' || string_agg(n::text, ',') || ')'),
          'passed', 'a long list of values is not')
FROM generate_series(1, 5000) AS n;
SELECT is_empty($$SELECT c.oid::regclass, message
                  FROM pg_class c, dst.check_sql('library', pg_get_viewdef(c.oid), 'code')
                  WHERE relkind = 'v' AND relnamespace = 'pg_catalog'::regnamespace
                    AND verdict = 'query_failed'$$, 'every system view can be inspected');

SELECT is(pg_temp.verdict(query), 'passed', pg_temp.line(query)) FROM (VALUES
  ($$SELECT 1;  -- one$$),
  ($$SELECT * FROM loan$$),
  ($$SELECT count(*) FROM member$$),
  ($$SELECT max(name) FROM member WHERE name = 'ann' OR name LIKE 'b%'$$),
  ($$SELECT tier::text, 'gold'::text::tier FROM member WHERE tier IN ('gold', 'plain')$$),
  ($$SELECT fee::positive FROM loan$$),
  ($$SELECT extract(year FROM day), to_char(day, 'Mon'), day + interval '1 day', current_date,
            now() AT TIME ZONE 'UTC' FROM loan$$),
  ($$SELECT trim(title), substring(title FROM 2), title || id, title SIMILAR TO 'a%' FROM item$$),
  ($$SELECT rank() OVER (ORDER BY fee), round(stddev(fee) OVER (), 2), (ARRAY[id])[1] FROM loan$$),
  ($$SELECT day, grouping(day), sum(fee) FROM loan GROUP BY ROLLUP (day)$$),
  ($$WITH RECURSIVE n(i) AS (VALUES (1) UNION SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n$$),
  ($$SELECT id FROM loan WHERE (id, fee) > (1, 2) AND fee > ALL (SELECT price FROM item)$$),
  ($$SELECT id FROM loan FULL JOIN item USING (id)$$)
) AS inside(query);

SELECT is(pg_temp.verdict('SELECT shoe_size FROM member'), 'out_of_scope shoe_size',
          'a model may not read a column that the lens never declares');
SELECT is(pg_temp.verdict('SELECT shoe_size FROM member', 'certifier'), 'passed', 'a certifier may');
SELECT is(pg_temp.verdict('SELECT vat(credit) FROM member WHERE card_number > name', 'code'), 'passed',
          'the lens''s own expressions may read and call what they did at apply');
SELECT is(pg_temp.verdict('SELECT product(credit) FROM member', 'code'), 'out_of_scope product',
          'and no other function of a user''s');
SELECT is(pg_temp.verdict('SELECT card_number FROM member', 'code'), 'out_of_scope card_number',
          'but nothing may show a hidden column');

INSERT INTO dst.allowed_function VALUES ('vat');
SELECT is(signature, 'public.vat(numeric)', 'an allowed function is stored in full') FROM dst.allowed_function;
SELECT is(pg_temp.verdict('SELECT vat(fee) FROM loan'), 'passed', 'and may then be called');
CREATE FUNCTION vat(int) RETURNS int LANGUAGE sql AS 'SELECT 1';
SELECT is(pg_temp.verdict('SELECT vat(id) FROM loan'), 'out_of_scope vat', 'but not its namesake');
DELETE FROM dst.allowed_function;
SELECT is(pg_temp.verdict('SELECT vat(fee) FROM loan'), 'out_of_scope vat', 'nor once it is taken off');

SELECT matches(pg_temp.message(query), 'more than once', pg_temp.line(query)) FROM (VALUES
  ($$SELECT sum(l.fee) FROM loan l JOIN item i ON i.loan_id = l.id$$),
  ($$SELECT avg(l.fee) FROM item i, loan l WHERE i.loan_id = l.id$$),
  ($$SELECT count(l.id) FROM loan l LEFT JOIN item i ON i.loan_id = l.id$$),
  ($$SELECT i.title, sum(l.fee) FROM loan l JOIN item i ON i.loan_id = l.id GROUP BY 1$$),
  ($$SELECT sum(CASE WHEN i.price > 1 THEN l.fee END) FROM loan l JOIN item i ON i.loan_id = l.id$$),
  ($$SELECT sum(fee) FROM (SELECT fee FROM loan l JOIN item i ON i.loan_id = l.id) x$$),
  ($$SELECT sum(a.price) FROM item a JOIN item b ON a.loan_id = b.loan_id$$),
  ($$SELECT count(*) FROM item a JOIN item b ON a.loan_id = b.loan_id$$),
  ($$SELECT sum(fee) FROM loan, member$$),
  ($$SELECT sum(fee) FROM loan l JOIN member m ON m.id = l.member_id OR m.id = 1$$),
  ($$SELECT sum(x.s) FROM (SELECT loan_id, sum(price) s FROM item GROUP BY 1) x
     JOIN item i USING (loan_id)$$),
  ($$SELECT sum(fee) OVER () FROM loan l JOIN item i ON i.loan_id = l.id$$),
  ($$SELECT sum(v) FROM (SELECT fee v FROM loan l JOIN item i ON i.loan_id = l.id
     UNION ALL SELECT price FROM item) x$$),
  ($$SELECT sum(fee) FROM loan, unnest(ARRAY[1, 2])$$)
) AS multiplied(query);

SELECT is(pg_temp.verdict(query), 'passed', pg_temp.line(query)) FROM (VALUES
  ($$SELECT m.tier, sum(l.fee) FROM member m JOIN loan l ON l.member_id = m.id GROUP BY 1$$),
  ($$SELECT count(*), sum(i.price * l.fee) FROM item i JOIN loan l ON l.id = i.loan_id
     JOIN member m ON m.id = l.member_id$$),
  ($$SELECT count(DISTINCT l.id), max(l.fee) FROM loan l JOIN item i ON i.loan_id = l.id$$),
  ($$SELECT sum(fee) FROM loan l WHERE EXISTS (SELECT FROM item WHERE loan_id = l.id)$$),
  ($$SELECT sum(l.fee), sum(x.s) FROM loan l
     LEFT JOIN (SELECT loan_id, sum(price) s FROM item GROUP BY 1) x ON x.loan_id = l.id$$),
  ($$SELECT title, sum(fee) FROM (SELECT DISTINCT l.id, l.fee, i.title FROM loan l
     JOIN item i ON i.loan_id = l.id) x GROUP BY 1$$),
  ($$SELECT i.id, sum(l.fee) FROM loan l JOIN item i ON i.loan_id = l.id GROUP BY 1$$),
  ($$SELECT sum(fee / total) FROM loan, (SELECT sum(fee) total FROM loan) t$$),
  ($$SELECT sum(l.fee) FROM loan l, LATERAL (SELECT price FROM item WHERE loan_id = l.id LIMIT 1) i$$),
  ($$SELECT avg(n) FROM (SELECT member_id, count(*) n FROM loan GROUP BY 1) x$$),
  ($$SELECT day, sum(sum(fee)) OVER (ORDER BY day) FROM loan GROUP BY day$$),
  ($$SELECT d, sum(fee) FROM generate_series(date '2024-01-01', '2024-02-01', '1 day') d
     LEFT JOIN loan ON day = d GROUP BY d$$),
  ($$SELECT sum(v) FROM (SELECT fee v FROM loan UNION ALL SELECT price FROM item) x$$)
) AS single(query);

SELECT matches(pg_temp.message(query), 'without its population_filter', pg_temp.line(query)) FROM (VALUES
  ($$SELECT sum(amount) FROM fine$$),
  ($$SELECT sum(amount) FROM fine WHERE NOT void$$),
  ($$SELECT sum(amount) FROM fine WHERE NOT void AND amount > 0 OR id = 1$$),
  ($$SELECT id FROM loan WHERE id IN (SELECT loan_id FROM fine)$$),
  ($$SELECT f.id FROM fine f LEFT JOIN loan l ON l.id = f.loan_id AND NOT void AND amount > 0$$),
  ($$SELECT b.id FROM fine a, fine b WHERE NOT a.void AND a.amount > 0$$)
) AS skipped(query);

SELECT is(pg_temp.verdict(query), 'passed', pg_temp.line(query)) FROM (VALUES
  ($$SELECT sum(amount) FROM fine WHERE NOT void AND amount > 0$$),
  ($$SELECT sum(f.amount) FROM fine f WHERE 0 < f.amount AND id > 5 AND NOT f.void$$),
  ($$SELECT l.id FROM loan l LEFT JOIN fine f ON l.id = f.loan_id AND NOT void AND amount > 0$$),
  ($$WITH f AS (SELECT * FROM fine WHERE NOT void) SELECT count(*) FROM f WHERE amount > 0$$)
) AS kept(query);

SELECT * FROM finish();
ROLLBACK;
