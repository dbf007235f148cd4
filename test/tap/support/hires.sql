-- Opens a test on a bicycle hire: two lenses, four roles and a few helpers.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = error;

CREATE TABLE hire (id int PRIMARY KEY, day date NOT NULL, station text, fee numeric, card text);
INSERT INTO hire VALUES
  (1, '2024-01-10', 'Harbour', 10, 'a'), (2, '2024-02-10', 'Harbour', 20, 'b'),
  (3, '2024-02-20', 'Park', 40, 'c'), (4, '2024-03-05', 'Park', 80, 'd');
CREATE TABLE repair (id int PRIMARY KEY, cost numeric);
INSERT INTO repair VALUES (1, 5), (2, 7);

CREATE ROLE ann;
CREATE ROLE bob;
CREATE ROLE certifier;
CREATE ROLE reviewer;
GRANT SELECT ON hire, repair TO PUBLIC;
GRANT SELECT, INSERT, UPDATE ON dst.certified_answer TO certifier;
GRANT EXECUTE ON FUNCTION dst_certify TO certifier, reviewer;
GRANT SELECT, UPDATE ON dst.review_queue TO reviewer;

-- `keys` are added to the lens "hires", and `files` laid over the project. Only bob may use "workshop".
CREATE FUNCTION project(files jsonb = '{}', keys text = '', takings text = 'hire.fee', aliases text = '')
RETURNS jsonb LANGUAGE sql RETURN jsonb_build_object(
  'semantic/entities/hire.yaml', format($$
name: hire
source: {table: public.hire}
default_time_field: day
fields: [{name: id}, {name: day}, {name: fee}]
dimensions: [{name: station}]
hide: [card]
metrics:
  - {name: takings, agg: sum, expr: %s, aliases: [%s]}
  - {name: top_fare, agg: max, expr: hire.fee}
$$, takings, aliases),
  'semantic/entities/repair.yaml', $$
name: repair
source: {table: public.repair}
fields: [{name: id}, {name: cost}]
metrics: [{name: upkeep, agg: sum, expr: repair.cost}]
$$,
  'lenses/hires/lens.yaml', $$
name: hires
select: {entities: [{name: hire, metrics: [takings]}]}
access: {allow: [{group: everyone}]}
$$ || keys,
  'lenses/workshop/lens.yaml',
  '{name: workshop, select: {entities: [repair]}, access: {allow: [{caller: bob}]}}') || files;

CREATE PROCEDURE apply(files jsonb) LANGUAGE sql AS 'SELECT count(*) FROM dst_apply(files)';

CREATE FUNCTION ask(question text, lens text = 'hires', as_of timestamptz = '2024-03-15', follows text = NULL)
RETURNS jsonb LANGUAGE sql RETURN dst_ask(question, lens, as_of, follows)::jsonb;

-- The source and first figure of an answer, or else the status.
CREATE FUNCTION gist(response jsonb) RETURNS text LANGUAGE sql
RETURN coalesce((response ->> 'source') || ' ' || (response #>> '{rows,0,0}'), response ->> 'status');

CREATE FUNCTION trace_of(question text, lens text = 'hires') RETURNS uuid LANGUAGE sql
RETURN (ask(question, lens) ->> 'trace_id')::uuid;

CREATE PROCEDURE certify(question text, sql text, lens text = 'hires') LANGUAGE sql
AS 'INSERT INTO dst.certified_answer (lens, question, sql) VALUES (lens, question, sql)';

CALL apply(project());
