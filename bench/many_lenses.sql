-- Makes :lenses small tables, and in table `generated` a project with a lens on each. A lens has
-- ten certified answers and a dimension of a thousand values, all in made-up words of its own.
CREATE SCHEMA many;

CREATE FUNCTION many.word(number bigint) RETURNS text LANGUAGE sql IMMUTABLE
  RETURN translate(left(md5(number::text), 8), '0123456789', 'ghiklmnopu');

SELECT format('CREATE TABLE many.%I AS
               SELECT id, many.word(%s * 10000 + id) AS label, id %% 97 AS amount
               FROM generate_series(1, 1000) AS id', many.word(n), n)
FROM generate_series(1, :lenses) AS n \gexec
ANALYZE;

CREATE TABLE many.generated AS
SELECT jsonb_object_agg(path, content) AS files
FROM generate_series(1, :lenses) AS n,
     many.word(n) AS name,
     LATERAL (VALUES
       (format('semantic/entities/%s.yaml', name),
        format('{name: %1$s, source: {table: many.%1$s}, primary_key: id,
                 fields: [{name: id}, {name: amount}], dimensions: [{name: label}],
                 metrics: [{name: %2$s, agg: sum, expr: %1$s.amount}]}', name, many.word(-n))),
       (format('lenses/%s/lens.yaml', name),
        format('{name: %1$s, select: {entities: [%1$s]}, access: {allow: [{group: everyone}]}}', name)),
       (format('lenses/%s/certified_answers.yaml', name),
        (SELECT string_agg(format('- {question: %s of %s, sql: SELECT count(*) FROM many.%2$I WHERE amount = %s}',
                                  many.word(-n * 10000 - k), name, k), E'\n')
         FROM generate_series(1, 10) AS k))
     ) AS file (path, content);
