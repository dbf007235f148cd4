-- A road carrier in the American Midwest, up to 9 July 2025. All of it is made up.
CREATE SCHEMA freight;
SET search_path = freight;
SET timezone = 'America/Chicago';

CREATE TABLE depots (id int PRIMARY KEY, name text NOT NULL, state text NOT NULL, docks int NOT NULL);
CREATE TABLE shippers (
  id int PRIMARY KEY, name text NOT NULL, industry text, tier text NOT NULL, credit_limit int,
  signed_on date NOT NULL);
CREATE TABLE drivers (
  id int PRIMARY KEY, name text NOT NULL, employment_type text NOT NULL, hourly_rate numeric NOT NULL,
  hired_on date NOT NULL, mentor_id int REFERENCES drivers);
CREATE TABLE endorsements (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE driver_endorsements (
  driver_id int REFERENCES drivers, endorsement_id int REFERENCES endorsements,
  PRIMARY KEY (driver_id, endorsement_id));
CREATE TABLE trucks (
  id int PRIMARY KEY, plate text NOT NULL UNIQUE, make text NOT NULL, fuel text NOT NULL,
  capacity int NOT NULL, odometer int NOT NULL);
CREATE TABLE shipments (
  id int PRIMARY KEY, waybill text NOT NULL UNIQUE, shipper_id int NOT NULL REFERENCES shippers,
  driver_id int REFERENCES drivers, truck_id int NOT NULL REFERENCES trucks,
  origin_id int NOT NULL REFERENCES depots, destination_id int NOT NULL REFERENCES depots,
  service text NOT NULL, cargo text NOT NULL, picked_up_at timestamptz NOT NULL,
  due_at timestamptz NOT NULL, delivered_at timestamptz, weight int NOT NULL, distance int NOT NULL,
  charge numeric NOT NULL, fuel_cost numeric NOT NULL);
CREATE TABLE claims (
  id int PRIMARY KEY, claim_number text NOT NULL UNIQUE, shipment_id int NOT NULL REFERENCES shipments,
  reason text NOT NULL, amount numeric NOT NULL, filed_on date NOT NULL, settled_on date);
CREATE TABLE repairs (
  id int PRIMARY KEY, truck_id int NOT NULL REFERENCES trucks, repaired_on date NOT NULL,
  component text NOT NULL, cost numeric NOT NULL);

INSERT INTO depots VALUES
  (1, 'Chicago', 'Illinois', 40), (2, 'Kansas City', 'Missouri', 28), (3, 'St. Louis', 'Missouri', 22),
  (4, 'Omaha', 'Nebraska', 14), (5, 'Des Moines', 'Iowa', 12), (6, 'Peoria', 'Illinois', 8),
  (7, 'Madison', 'Wisconsin', 10);
INSERT INTO endorsements VALUES (1, 'Hazmat'), (2, 'Tanker'), (3, 'Doubles'), (4, 'Oversize');

-- The last four have shipped nothing.
INSERT INTO shippers
SELECT n, (ARRAY['Prairie', 'Lakeshore', 'Ironwood', 'Bluestem', 'Redhawk', 'Granite', 'Cedar', 'Summit',
                 'Heartland', 'Copperline'])[1 + n % 10] || ' ' ||
          (ARRAY['Mills', 'Supply', 'Works', 'Brands', 'Partners', 'Holdings'])[1 + (n - 1) / 10],
       pg_temp.pick(n, 1, 'Agriculture', 'Agriculture', 'Retail', 'Retail', 'Automotive', 'Construction', 'Pharma', NULL),
       pg_temp.pick(n, 2, 'bronze', 'bronze', 'silver', 'gold'),
       CASE WHEN pg_temp.roll(n, 3, 8) > 0 THEN 10000 + 1000 * pg_temp.roll(n, 4, 190) END,
       date '2020-06-01' + n * 30 + pg_temp.roll(n, 5, 25)
FROM generate_series(1, 60) AS n;

-- The last two have not driven yet.
INSERT INTO drivers
SELECT n, pg_temp.person(n), pg_temp.pick(n, 6, 'employee', 'employee', 'contractor'),
       24 + pg_temp.roll(n, 7, 60) * 0.25,
       CASE WHEN n > 28 THEN date '2025-05-15' + n ELSE date '2015-01-01' + n * 100 + pg_temp.roll(n, 8, 90) END,
       CASE WHEN n > 10 THEN 1 + pg_temp.roll(n, 9, 5) END
FROM generate_series(1, 30) AS n;

INSERT INTO driver_endorsements
SELECT d, e FROM generate_series(1, 30) AS d, generate_series(1, 4) AS e
WHERE pg_temp.roll(d * 10 + e, 10, 100) < 60 - 10 * e;

INSERT INTO trucks
SELECT n, 'TK' || 400 + n, pg_temp.pick(n, 11, 'Volvo', 'Kenworth', 'Peterbilt', 'Mack'),
       CASE WHEN n % 6 = 0 THEN 'electric' WHEN n % 6 = 3 THEN 'CNG' ELSE 'diesel' END,
       20000 + 2000 * pg_temp.roll(n, 12, 13), 40000 + pg_temp.roll(n, 13, 600000)
FROM generate_series(1, 24) AS n;

-- A shipment with no driver went with a partner carrier's.
INSERT INTO shipments
SELECT n, 'WB' || 50000 + n, 1 + pg_temp.favour(n, 14, least(56, (picked::date - date '2020-06-01' - 25) / 30)),
       CASE WHEN pg_temp.roll(n, 15, 25) > 0 THEN 1 + pg_temp.favour(n, 16, 28) END,
       1 + pg_temp.roll(n, 17, 23), origin, 1 + (origin + pg_temp.roll(n, 18, 6)) % 7, service,
       pg_temp.pick(n, 19, 'pallets', 'pallets', 'grain', 'machinery', 'produce', 'chemicals'),
       picked, picked + promised * interval '1 hour', CASE WHEN arrived < '2025-07-09 09:00' THEN arrived END,
       500 + pg_temp.favour(n, 20, 19500), distance,
       round(150 + distance * (1.6 + pg_temp.roll(n, 21, 140) / 100.0) + 9600 / promised, 2),
       round(distance * (0.5 + pg_temp.roll(n, 22, 25) / 100.0), 2)
FROM generate_series(1, 2400) AS n,
LATERAL (SELECT timestamptz '2023-01-01' + floor(920 * (n / 2401.0) ^ 0.9) * interval '1 day'
                  + (300 + pg_temp.roll(n, 23, 1080)) * interval '1 minute' AS picked,
                1 + pg_temp.favour(n, 24, 6) AS origin, 120 + pg_temp.roll(n, 25, 520) AS distance,
                pg_temp.pick(n, 26, 'economy', 'economy', 'economy', 'express', 'express', 'overnight') AS service) AS drawn,
LATERAL (SELECT CASE service WHEN 'economy' THEN 96 WHEN 'express' THEN 48 ELSE 20 END AS promised) AS terms,
LATERAL (SELECT picked + promised * (45 + pg_temp.roll(n, 27, 64)) * interval '36 seconds' AS arrived) AS trip;

INSERT INTO claims
SELECT n, 'CL' || 1000 + n, id, pg_temp.pick(n, 28, 'damage', 'damage', 'shortage', 'spoilage', 'theft'),
       50 + pg_temp.favour(n, 29, 400000) * 0.01, filed,
       CASE WHEN pg_temp.roll(n, 30, 7) > 0 AND settled < '2025-07-09' THEN settled END
FROM (SELECT row_number() OVER (ORDER BY id, k) AS n, id, delivered_at::date + pg_temp.roll(id * 2 + k, 31, 20) AS filed
      FROM shipments, generate_series(0, 1) AS k WHERE pg_temp.roll(id, 32, 100) < 8 - 7 * k) AS drawn,
LATERAL (SELECT filed + 3 + pg_temp.roll(n, 33, 70) AS settled) AS handled
WHERE filed < '2025-07-09';

INSERT INTO repairs
SELECT n, 1 + pg_temp.favour(n, 34, 21), date '2023-01-01' + n * 5 + pg_temp.roll(n, 35, 5),
       pg_temp.pick(n, 36, 'brakes', 'tires', 'tires', 'engine', 'transmission'),
       120 + pg_temp.favour(n, 37, 500000) * 0.01
FROM generate_series(0, 183) AS n;
