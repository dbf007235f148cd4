-- A lens with the names that the guides use, so that their examples run. The extension is off the
-- search path.
CREATE SCHEMA "Odd home";
CREATE EXTENSION dst SCHEMA "Odd home";
CREATE TABLE parent (id int PRIMARY KEY, name text, kind text, cap int);
CREATE TABLE child (id int PRIMARY KEY, parent_id int REFERENCES parent, size numeric, began date, ended date);
INSERT INTO parent VALUES (1, 'One', 'a', 3), (2, 'Two', 'b', 3),
                          (3, $$x'); DROP TABLE child; -- %s {dst}$$, 'c', 3);
INSERT INTO child VALUES (1, 1, 4, '2023-01-01', '2023-02-01'), (2, 2, 6, '2023-12-31', NULL),
                         (3, 1, 12345678901234567890.123456789, '2024-01-01', NULL),
                         (4, 2, 0.10, '2024-06-01', '2024-07-01'), (5, 3, 1, '2024-12-31', NULL);
CREATE ROLE agent LOGIN;
GRANT USAGE ON SCHEMA "Odd home" TO agent;
GRANT SELECT ON parent, child TO agent;

SELECT FROM "Odd home".dst_apply(jsonb_build_object(
'semantic/entities/parent.yaml', $$
name: parent
source: {table: public.parent}
display: name
fields: [{name: id}, {name: cap}]
dimensions: [{name: name}, {name: kind}]
$$, 'semantic/entities/child.yaml', $$
name: child
source: {table: public.child}
default_time_field: began
fields: [{name: id}, {name: parent_id}, {name: size}, {name: began}, {name: ended}]
metrics:
  - {name: m, aliases: [weight], agg: sum, expr: child.size}
  - {name: n, aliases: [tally], agg: count}
  - {name: spread, agg: max, expr: child.size * child.size}
$$, 'semantic/relationships/child__parent.yaml', $$
{left: child, right: parent, on: child.parent_id = parent.id, relationship: many_to_one}
$$, 'semantic/definitions/t.md', $$---
{term: t, about: child, sql: child.size > 5}
---
$$, 'semantic/definitions/bulk.md', $$---
{term: bulk, status: ambiguous, possible_mappings: [weight - child.m, tally - child.n]}
---
$$, 'lenses/family/lens.yaml', $$
name: family
select:
  entities: [parent, {name: child, metrics: [m, n]}]
  definitions: "*"
access: {allow: [{group: everyone}]}
$$));
SELECT FROM "Odd home".dst_probe();
