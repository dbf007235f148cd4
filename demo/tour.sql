-- A short tour of dst, on the shop of setup.sql. Each statement is shown before its result.
\set say '\\set ECHO none \\echo \\echo -- :topic \\set ECHO queries'

\set topic 'A question gets a figure, and a sentence that says exactly what was measured.'
:say
SELECT dst_show('revenue last quarter');

\set topic 'Rankings and trends come with a picture.'
:say
SELECT dst_show('top 5 countries by revenue last year');

\set topic 'A follow-up changes one thing.'
:say
SELECT dst_then('and last month?');

\set topic 'Finance has a fiscal year, which starts in April.'
:say
SELECT dst_show('gross profit by quarter last fiscal year');

\set topic 'A ratio can take its parts from two tables, and a metric can be a rolling window.'
:say
SELECT dst_show('revenue per buyer by channel last year');
SELECT dst_show('trailing revenue by week last quarter');

\set topic 'Programs need no English.'
:say
SELECT dst_query('{"metrics": ["revenue"], "group_by": ["time:fiscal_year"]}', 'finance') ->> 'answer' AS answer;

\set topic 'The shop uses "sales" in two senses, so dst asks.'
:say
SELECT dst_show('sales last month', 'sales');
SELECT dst_then('1');

\set topic 'This lens leaves the return rate out on purpose.'
:say
SELECT dst_show('return rate last year', 'sales');

\set topic 'A value that the data does not hold is a question back, never a zero.'
:say
SELECT dst_show('revenue for channel fax', 'sales');

\set topic 'Nor is a period outside the data.'
:say
SELECT dst_show('revenue in 1999');

\set topic 'Market prices come from a nightly scan, which reports to dst.'
:say
SELECT dst_show('market price by competitor');

\set topic 'The scan stops. Nothing raises an error, but 30 hours later dst is silent about prices.'
:say
SELECT dst_feed_report('price_scan', jsonb_build_object('generated_at', now() - interval '30 hours'));
SELECT dst_show('market price by competitor');

\set topic 'The scan runs again, and the answer is back.'
:say
SELECT dst_feed_run('price_scan', 'UPDATE shop.competitor_prices SET price_fresh = true');
SELECT dst_show('market price by competitor');
\set ECHO none
\echo
