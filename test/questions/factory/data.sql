-- A maker of pump and drive components with five plants, up to 19 November 2025. All of it is made up.
CREATE SCHEMA factory;
SET search_path = factory;

CREATE TABLE plants (id int PRIMARY KEY, name text NOT NULL, state text NOT NULL, headcount int NOT NULL);
CREATE TABLE machines (
  id int PRIMARY KEY, tag text NOT NULL UNIQUE, plant_id int NOT NULL REFERENCES plants, machine_type text NOT NULL,
  make text NOT NULL, installed_on date NOT NULL, last_serviced_on date);
CREATE TABLE parts (
  id int PRIMARY KEY, part_number text NOT NULL UNIQUE, name text NOT NULL UNIQUE, family text NOT NULL, material text NOT NULL,
  unit_cost numeric NOT NULL, weight numeric, on_hand int NOT NULL, reorder_point int NOT NULL, is_critical boolean NOT NULL);
CREATE TABLE suppliers (
  id int PRIMARY KEY, name text NOT NULL, country text NOT NULL, is_certified boolean NOT NULL,
  payment_terms int NOT NULL, email text);
CREATE TABLE purchase_orders (
  id int PRIMARY KEY, number text NOT NULL UNIQUE, supplier_id int NOT NULL REFERENCES suppliers,
  part_id int NOT NULL REFERENCES parts, plant_id int NOT NULL REFERENCES plants, buyer text, status text NOT NULL,
  quantity int NOT NULL, unit_price numeric NOT NULL, ordered_on date NOT NULL, promised_on date NOT NULL, received_on date);
CREATE TABLE work_orders (
  id int PRIMARY KEY, number text NOT NULL UNIQUE, part_id int NOT NULL REFERENCES parts,
  machine_id int NOT NULL REFERENCES machines, status text NOT NULL, priority text NOT NULL, shift text NOT NULL,
  planned_quantity int NOT NULL, good_quantity int, scrap_quantity int, run_hours numeric,
  released_on date NOT NULL, due_on date NOT NULL, completed_on date);
CREATE TABLE inspections (
  id int PRIMARY KEY, report text NOT NULL UNIQUE, work_order_id int NOT NULL REFERENCES work_orders, inspector text NOT NULL,
  stage text NOT NULL, result text NOT NULL, sample_size int NOT NULL, inspected_on date NOT NULL);
CREATE TABLE defects (
  id int PRIMARY KEY, ncr text NOT NULL UNIQUE, inspection_id int NOT NULL REFERENCES inspections, defect_type text NOT NULL,
  severity text NOT NULL, root_cause text, rework_cost numeric NOT NULL, found_on date NOT NULL, resolved_on date);
CREATE TABLE stoppages (
  id int PRIMARY KEY, ticket text NOT NULL UNIQUE, machine_id int NOT NULL REFERENCES machines, reason text NOT NULL,
  started_at timestamptz NOT NULL, ended_at timestamptz NOT NULL, repair_cost numeric);

-- The last plant has no machines yet.
INSERT INTO plants VALUES
  (1, 'Dayton', 'Ohio', 210), (2, 'Toledo', 'Ohio', 145), (3, 'Rockford', 'Illinois', 180),
  (4, 'Racine', 'Wisconsin', 95), (5, 'Tulsa', 'Oklahoma', 12);

-- The last three have run nothing.
INSERT INTO machines
SELECT n, 'MC' || 100 + n, 1 + n % 9 % 4, pg_temp.pick(n, 1, 'lathe', 'lathe', 'mill', 'mill', 'press', 'grinder'),
       pg_temp.pick(n, 2, 'Haas', 'Mazak', 'Okuma', 'Doosan'),
       CASE WHEN n > 30 THEN date '2025-03-01' + (n - 30) * 70 ELSE date '2008-01-01' + pg_temp.roll(n, 3, 5700) END,
       CASE WHEN n <= 30 AND n % 13 <> 0 THEN date '2025-11-15' - pg_temp.favour(n, 4, 480) END
FROM generate_series(1, 33) AS n;

-- Parts 1 to 32 are made, 25 to 45 are bought, and the rest neither.
INSERT INTO parts
SELECT n, 'PN' || 4000 + n,
       (ARRAY['Atlas', 'Borea', 'Cirrus', 'Delta', 'Echo', 'Fenix', 'Gemini', 'Helix'])[1 + (n - 1) / 6] || ' ' ||
       (ARRAY['Impeller', 'Volute', 'Pinion', 'Spindle', 'Manifold', 'Piston'])[1 + (n - 1) % 6],
       (ARRAY['pump', 'drivetrain', 'hydraulic'])[1 + (n - 1) % 6 / 2],
       pg_temp.pick(n, 5, 'steel', 'steel', 'aluminum', 'brass', 'cast iron'), round(4 + pg_temp.favour(n, 6, 12000) / 100.0, 2),
       CASE WHEN n % 11 <> 0 THEN round(0.2 + pg_temp.favour(n, 7, 180) / 10.0, 1) END,
       CASE WHEN n % 14 = 0 THEN 0 ELSE pg_temp.roll(n, 8, 900) END, 50 + 25 * pg_temp.roll(n, 9, 12), pg_temp.roll(n, 10, 3) = 0
FROM generate_series(1, 48) AS n;

-- The last two have had no order.
INSERT INTO suppliers
SELECT n, name, (ARRAY['USA', 'Mexico', 'USA', 'China', 'Germany', 'USA', 'Canada'])[1 + n % 7], n % 3 <> 0,
       (ARRAY[30, 45, 60, 30, 90])[1 + n % 5], CASE WHEN n % 6 <> 1 THEN 'sales' || n || '@example.com' END
FROM unnest(ARRAY['Norteno Metals', 'Brandt Forge', 'Huaxin Castings', 'Kessler', 'Lakeside Alloys', 'Maple Precision',
                  'Ironwood', 'Sonora Tooling', 'Pruitt & Sons', 'Jinhai', 'Vogel Technik', 'Cardinal Foundry',
                  'Laurentide', 'Redstone', 'Azteca Works', 'Whitlock']) WITH ORDINALITY AS s(name, n);

INSERT INTO purchase_orders
SELECT n, 'PO' || 30000 + n, supplier, p.id, 1 + pg_temp.favour(n, 11, 4),
       CASE WHEN pg_temp.roll(n, 12, 20) > 0 THEN pg_temp.person(100 + pg_temp.roll(n, 13, 4)) END, status,
       10 * (2 + pg_temp.favour(n, 14, 50)), round(unit_cost * (85 + pg_temp.roll(n, 15, 35)) / 100, 2), day, day + quoted,
       CASE WHEN status = 'received' THEN arrives END
FROM generate_series(1, 700) AS n,
LATERAL (SELECT date '2024-01-02' + floor(687 * (n / 700.0) ^ 0.9)::int AS day, 1 + pg_temp.favour(n, 16, 14) AS supplier) AS a,
LATERAL (SELECT 10 + supplier * 5 % 23 + pg_temp.roll(n, 17, 14) AS quoted) AS b,
LATERAL (SELECT day + quoted - 6 + pg_temp.favour(n, 18, 11 + supplier * 7 % 17) AS arrives) AS c,
LATERAL (SELECT CASE WHEN pg_temp.roll(n, 19, 20) = 0 THEN 'cancelled'
                     WHEN arrives > '2025-11-19' OR (n > 560 AND pg_temp.roll(n, 20, 12) = 0) THEN 'open' ELSE 'received' END AS status) AS d,
parts AS p
WHERE p.id = 25 + (supplier * 3 + pg_temp.roll(n, 21, CASE WHEN supplier > 11 THEN 2 ELSE 5 END)) % 21;

INSERT INTO work_orders
SELECT n, 'WO' || 10000 + n, 1 + (machine * 5 + pg_temp.favour(n, 22, 1 + machine % 7)) % 32, machine, status,
       (ARRAY['normal', 'low', 'high', 'urgent'])[1 + pg_temp.favour(n, 23, 4)], pg_temp.pick(n, 24, 'first', 'first', 'second', 'second', 'third'),
       planned, CASE WHEN status = 'completed' THEN planned - scrap END, CASE WHEN status = 'completed' THEN scrap END,
       CASE WHEN status = 'completed' THEN round(2 + planned * (4 + pg_temp.roll(n, 25, 9)) / 100.0, 1) END,
       day, day + 8 + pg_temp.roll(n, 26, 14), CASE WHEN status = 'completed' THEN ends END
FROM generate_series(1, 1200) AS n,
LATERAL (SELECT date '2024-01-02' + floor(687 * (n / 1200.0) ^ 0.9)::int AS day, 1 + pg_temp.roll(n, 27, 30) AS machine,
                25 * (1 + pg_temp.favour(n, 28, 24)) AS planned) AS a,
LATERAL (SELECT day + 2 + pg_temp.favour(n, 29, 24) AS ends, planned * pg_temp.favour(n, 30, 70 + machine * 11 % 90) / 1000 AS scrap) AS b,
LATERAL (SELECT CASE WHEN pg_temp.roll(n, 31, 25) = 0 THEN 'cancelled' WHEN n > 1050 AND pg_temp.roll(n, 32, 11) = 0 THEN 'on hold'
                     WHEN ends > '2025-11-19' THEN 'in progress' ELSE 'completed' END AS status) AS c;

INSERT INTO inspections
SELECT n, 'IR' || 50000 + n, id, pg_temp.person(200 + pg_temp.favour(n, 33, 6)), CASE k WHEN 1 THEN 'final' ELSE 'in-process' END,
       CASE WHEN pg_temp.roll(n, 34, 100) < 12 + part_id % 5 * 5 THEN 'failed' ELSE 'passed' END, 5 * (1 + pg_temp.roll(n, 35, 5)), day
FROM (SELECT row_number() OVER (ORDER BY id, k DESC) AS n, id, part_id, k, CASE k WHEN 1 THEN completed_on ELSE released_on + 1 END AS day
      FROM work_orders, generate_series(1, (ARRAY[0, 1, 1, 1, 1, 1, 2, 2])[1 + pg_temp.roll(id, 36, 8)]) AS k
      WHERE status = 'completed') AS x;

INSERT INTO defects
SELECT n, 'NC' || 7000 + n, id, (ARRAY['burr', 'porosity', 'scratch', 'crack', 'warping', 'corrosion'])[1 + pg_temp.favour(n, 37, 6)],
       (ARRAY['minor', 'major', 'severe'])[1 + pg_temp.favour(n, 38, 3)],
       pg_temp.pick(n, 39, 'tool wear', 'tool wear', 'operator error', 'bad stock', 'fixturing', NULL),
       round(20 + pg_temp.favour(n, 40, 180000) / 100.0, 2), inspected_on, CASE WHEN closes <= '2025-11-19' AND pg_temp.roll(n, 41, 16) > 0 THEN closes END
FROM (SELECT row_number() OVER (ORDER BY id, k) AS n, id, inspected_on, inspected_on + 1 + pg_temp.favour(id * 4 + k, 42, 50) AS closes
      FROM inspections, generate_series(1, 1 + pg_temp.favour(id, 43, 3)) AS k WHERE result = 'failed') AS x;

INSERT INTO stoppages
SELECT n, 'DT' || 2000 + n, 1 + pg_temp.favour(n, 44, 29) * 7 % 29, reason, at,
       at + (15 + pg_temp.favour(n, 45, CASE reason WHEN 'breakdown' THEN 900 ELSE 260 END)) * interval '1 minute',
       CASE WHEN reason IN ('breakdown', 'maintenance') THEN round(60 + pg_temp.favour(n, 46, 520000) / 100.0, 2) END
FROM generate_series(1, 600) AS n,
LATERAL (SELECT pg_temp.pick(n, 47, 'breakdown', 'breakdown', 'breakdown', 'changeover', 'changeover', 'maintenance', 'maintenance', 'shortage', 'power outage') AS reason,
                (date '2024-01-02' + floor(686 * (n / 600.0) ^ 0.9)::int + pg_temp.roll(n, 48, 1440) * interval '1 minute')
                  AT TIME ZONE 'America/Chicago' AS at) AS a;
