-- Makes schema `wide` with :tables small tables, which all have a name, a status, an amount and a
-- time. Invoices belong to clients, and :shape links the rest: in a `chain`, as a `star` around the
-- clients, or each to two earlier ones at `random`.
CREATE SCHEMA wide;

CREATE FUNCTION pg_temp.noun(number int) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN CASE number WHEN 1 THEN 'client' WHEN 2 THEN 'invoice'
         ELSE translate(left(md5(number::text), 7), '0123456789', 'ghiklmnopu') || 'et' END;

CREATE FUNCTION pg_temp.parents(number int, shape text) RETURNS SETOF int LANGUAGE sql IMMUTABLE
BEGIN ATOMIC
  SELECT DISTINCT CASE shape WHEN 'chain' THEN number - 1 WHEN 'star' THEN 1
                  ELSE 1 + abs(hashint4(number * 2 + draw)) % (number - 1) END
  FROM generate_series(0, 1) AS draw
  WHERE number > 1
  ORDER BY 1;
END;

SELECT format('CREATE TABLE wide.%ss (id int PRIMARY KEY, name text NOT NULL, status text NOT NULL,
                                      amount numeric NOT NULL, created_at date NOT NULL %s)',
              pg_temp.noun(n), links.columns),
       format($$INSERT INTO wide.%ss
                SELECT id, initcap(pg_temp.noun(%s * 10000 + id)), (ARRAY['open', 'paid', 'void'])[1 + id %% 3],
                       id * 7 %% 97, date '2025-06-30' - id * 11 %s
                FROM generate_series(1, 30) AS id$$,
              pg_temp.noun(n), n, links.keys)
FROM generate_series(1, :tables) AS n,
     LATERAL (SELECT string_agg(format(', %s_id int NOT NULL REFERENCES wide.%1$ss', pg_temp.noun(parent)), '') AS columns,
                     string_agg(format(', 1 + (id + %s) %% 20', parent), '') AS keys
              FROM pg_temp.parents(n, :'shape') AS parent) AS links
ORDER BY n \gexec
ANALYZE;
