\set ECHO none
\pset format unaligned
\pset tuples_only on
\set VERBOSITY default
BEGIN;
CREATE EXTENSION dst;
\i test/fixtures/kiosk.sql
-- A read-only transaction writes no trace, and so prints no random id.
SET LOCAL transaction_read_only = on;
SET LOCAL dst.background_trace = off;
\set today '''2024-05-15'''
\set ECHO all
SELECT dst_show('revenue last year', 'kiosk', :today);
SELECT dst_then('by channel');
SELECT dst_then('by weather');
SELECT dst_then('what about this year?');
SELECT dst_show('revenue by city', 'kiosk', :today);
SELECT dst_show('top 3 buyers by revenue in 2024', 'kiosk', :today);
SELECT dst_show('monthly revenue this year', 'kiosk', :today);
SELECT dst_show('revenue this year vs last year', 'kiosk', :today);
SELECT dst_show('share of revenue by channel', 'kiosk', :today);
SELECT dst_show('average revenue per buyer', 'kiosk', :today);
SELECT dst_show('volume by channel in 2024', 'kiosk', :today);
SELECT dst_then('7');
SELECT dst_then('2');
SELECT dst_show('margin', 'kiosk', :today);
SELECT dst_show('what can I ask?', 'kiosk', :today);
SELECT dst_show('what does revenue mean?', 'kiosk', :today);
SELECT dst_ask('revenue by channel in 2024', 'kiosk', :today);
SELECT dst_explain('revenue by channel in 2024', 'kiosk', :today);
SELECT dst_ask('volume', 'kiosk', :today);
SET LOCAL client_encoding = 'LATIN1';
SELECT dst_show('units by channel', 'kiosk', :today);
SELECT * FROM dst_rows('volume', 'kiosk') AS answer(volume numeric);
ROLLBACK;
