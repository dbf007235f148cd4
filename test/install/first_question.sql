CREATE EXTENSION dst;
CREATE TABLE sale (id integer PRIMARY KEY, amount numeric);
INSERT INTO sale VALUES (1, 40), (2, 2);
SELECT count(*) AS changes FROM dst_apply(dst_draft('public')) \gset
SELECT dst_ask('total amount')::jsonb -> 'rows';
