-- A property manager in the north of England, up to 12 November 2025. All of it is made up.
CREATE SCHEMA lettings;
SET search_path = lettings;

CREATE TABLE buildings (
  id int PRIMARY KEY, name text NOT NULL, city text NOT NULL, year_built int NOT NULL, has_lift boolean NOT NULL);
CREATE TABLE landlords (
  id int PRIMARY KEY, name text NOT NULL, landlord_type text NOT NULL, country text NOT NULL, email text,
  joined_on date NOT NULL);
CREATE TABLE units (
  id int PRIMARY KEY, code text NOT NULL UNIQUE, building_id int NOT NULL REFERENCES buildings,
  landlord_id int NOT NULL REFERENCES landlords, unit_type text NOT NULL, bedrooms int NOT NULL,
  floor_area int NOT NULL, furnished boolean NOT NULL, epc_rating text, asking_rent numeric NOT NULL,
  gas_cert_expires_on date);
CREATE TABLE tenants (
  id int PRIMARY KEY, name text NOT NULL, employment text, annual_income numeric, has_pets boolean NOT NULL,
  email text, phone text);
CREATE TABLE leases (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, unit_id int NOT NULL REFERENCES units,
  tenant_id int NOT NULL REFERENCES tenants, signed_on date NOT NULL, start_date date NOT NULL,
  end_date date NOT NULL, term_months int NOT NULL, status text NOT NULL, monthly_rent numeric NOT NULL,
  deposit numeric);
CREATE TABLE rent_payments (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, lease_id int NOT NULL REFERENCES leases, due_on date NOT NULL,
  paid_on date, amount_due numeric NOT NULL, amount_paid numeric NOT NULL, method text);
CREATE TABLE contractors (
  id int PRIMARY KEY, name text NOT NULL, trade text NOT NULL, hourly_rate numeric NOT NULL, insured_until date);
CREATE TABLE repair_requests (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, unit_id int NOT NULL REFERENCES units,
  contractor_id int REFERENCES contractors, category text NOT NULL, priority text NOT NULL, status text NOT NULL,
  reported_on date NOT NULL, completed_on date, cost numeric, rating int);

-- The last one has no units yet.
INSERT INTO buildings VALUES
  (1, 'Albion Mill', 'Leeds', 1888, true), (2, 'Canal Wharf', 'Leeds', 2006, true),
  (3, 'Hawthorn Court', 'Leeds', 1972, false), (4, 'Victoria Works', 'Manchester', 1904, false),
  (5, 'Beacon Point', 'Manchester', 2018, true), (6, 'Irwell Quay', 'Manchester', 2011, true),
  (7, 'Cutlers Yard', 'Sheffield', 1931, false), (8, 'Kelham Lofts', 'Sheffield', 2015, true),
  (9, 'Minster Mews', 'York', 1896, false), (10, 'Foss Gardens', 'York', 1994, false),
  (11, 'Orchard Rise', 'Sheffield', 2024, true);

-- The last three own nothing that we manage.
INSERT INTO landlords
SELECT n, CASE WHEN n <= 6 THEN (ARRAY['Pennine Estates', 'Redbrick Holdings', 'Northgate Homes', 'Calder Investments',
                                       'Ashworth Settlement', 'Bramley Foundation'])[n] ELSE pg_temp.person(500 + n) END,
       CASE WHEN n <= 4 THEN 'company' WHEN n <= 6 THEN 'trust' ELSE 'individual' END,
       CASE WHEN n % 4 = 3 THEN pg_temp.pick(n, 1, 'Spain', 'Singapore', 'Australia') ELSE 'United Kingdom' END,
       CASE WHEN n % 7 <> 2 THEN 'landlord' || n || '@example.com' END,
       CASE WHEN n <= 29 THEN date '2016-02-01' + n * 80 + pg_temp.roll(n, 2, 60) ELSE date '2025-01-10' + (n - 30) * 110 END
FROM generate_series(1, 32) AS n;

-- The last five have never been let.
INSERT INTO units
SELECT n, 'U' || 100 + n, building, 1 + pg_temp.favour(n, 4, 29),
       CASE WHEN beds = 0 THEN 'studio' WHEN beds >= 2 AND pg_temp.roll(n, 5, 6) = 0 THEN 'penthouse'
            WHEN pg_temp.roll(n, 5, 6) = 1 THEN 'maisonette' ELSE 'flat' END,
       beds, 26 + 20 * beds + pg_temp.roll(n, 6, 19), pg_temp.roll(n, 7, 10) < 6,
       CASE WHEN pg_temp.roll(n, 8, 14) > 0 THEN pg_temp.pick(n, 9, 'B', 'B', 'C', 'C', 'C', 'D', 'D', 'E') END,
       620 + 260 * beds + 5 * pg_temp.roll(n, 10, 50) + CASE WHEN building IN (4, 5, 6) THEN 180 ELSE 0 END,
       CASE WHEN pg_temp.roll(n, 11, 5) > 0 THEN date '2025-10-05' + pg_temp.roll(n, 12, 390) END
FROM generate_series(1, 115) AS n,
LATERAL (SELECT 1 + pg_temp.roll(n, 3, 10) AS building,
                (ARRAY[0, 1, 1, 1, 2, 2, 2, 3])[1 + pg_temp.roll(n, 13, 8)] AS beds) AS drawn;

INSERT INTO tenants
SELECT n, pg_temp.person(n), job,
       CASE WHEN job <> 'student' AND pg_temp.roll(n, 15, 9) > 0 THEN 19000 + 100 * pg_temp.favour(n, 16, 700) END,
       pg_temp.roll(n, 17, 5) = 0, CASE WHEN pg_temp.roll(n, 18, 12) > 0 THEN 'tenant' || n || '@example.com' END,
       CASE WHEN pg_temp.roll(n, 19, 6) > 0 THEN '07700 900' || lpad(n::text, 3, '0') END
FROM generate_series(1, 260) AS n,
LATERAL (SELECT pg_temp.pick(n, 14, 'employed', 'employed', 'employed', 'employed', 'employed', 'student', 'student',
                             'self-employed', 'self-employed', 'retired', NULL) AS job) AS drawn;

-- Each unit's leases follow one another, with a gap between them. Some tenants have had two, and some none.
INSERT INTO leases
WITH RECURSIVE run(unit, k, starts, term) AS (
  SELECT n, 1, date '2023-01-01' + pg_temp.roll(n, 20, 300), 12 FROM generate_series(1, 110) AS n
  UNION ALL
  SELECT unit, k + 1, (starts + term * interval '1 month')::date + pg_temp.favour(unit * 10 + k, 21, 130),
         (ARRAY[6, 12, 12, 12, 18, 24])[1 + pg_temp.roll(unit * 10 + k, 22, 6)]
  FROM run WHERE starts <= '2025-11-12'),
kept AS (
  SELECT row_number() OVER (ORDER BY starts, unit) AS n, *, (starts + term * interval '1 month')::date - 1 AS ends
  FROM run WHERE starts <= '2025-11-12')
SELECT n, 'L' || 5000 + n, unit, CASE WHEN n <= 240 THEN n ELSE 1 + n * 7 % 100 END,
       starts - 3 - pg_temp.roll(n, 23, 40), starts, CASE WHEN early THEN ends - 30 - pg_temp.roll(n, 24, 90) ELSE ends END, term,
       CASE WHEN early THEN 'terminated' WHEN ends < '2025-11-12' THEN 'expired' ELSE 'active' END, rent,
       CASE WHEN pg_temp.roll(n, 25, 15) > 0 THEN round(rent * 15 / 13) END
FROM kept JOIN units ON units.id = unit,
LATERAL (SELECT ends < '2025-11-12' AND pg_temp.roll(n, 26, 7) = 0 AS early,
                asking_rent - 45 * (2025 - extract(year FROM starts)::int) - 5 * pg_temp.roll(n, 27, 10) AS rent) AS drawn;

INSERT INTO rent_payments
SELECT n, 'P' || 70000 + n, id, due, paid, monthly_rent,
       CASE WHEN paid IS NULL THEN 0 WHEN pg_temp.roll(n, 28, 70) = 0 THEN round(monthly_rent * 0.6) ELSE monthly_rent END,
       CASE WHEN paid IS NOT NULL THEN pg_temp.pick(CASE WHEN pg_temp.roll(n, 29, 12) = 0 THEN n ELSE id END, 30,
            'direct debit', 'direct debit', 'direct debit', 'standing order', 'standing order', 'bank transfer', 'bank transfer', 'card', 'cash') END
FROM (SELECT row_number() OVER (ORDER BY due, l.id) AS n, l.*, due
      FROM leases AS l, generate_series(0, 23) AS m, LATERAL (SELECT (start_date + m * interval '1 month')::date AS due) AS d
      WHERE due <= least(end_date, '2025-11-12') AND m < term_months) AS owed,
LATERAL (SELECT due + CASE WHEN pg_temp.roll(n, 31, 100) < CASE WHEN tenant_id % 4 = 0 THEN 40 ELSE 6 END
                           THEN 1 + pg_temp.favour(n, 32, 45) ELSE -pg_temp.favour(n, 33, 4) END AS day) AS drawn,
LATERAL (SELECT CASE WHEN day <= '2025-11-12' AND pg_temp.roll(n, 34, CASE WHEN tenant_id % 8 = 0 THEN 10 ELSE 150 END) > 0
                     THEN day END AS paid) AS settled;

-- The last two have had no work.
INSERT INTO contractors VALUES
  (1, 'AquaFix', 'plumber', 55, '2026-03-31'), (2, 'Dale & Sons', 'plumber', 48, '2025-12-15'),
  (3, 'Brightspark', 'electrician', 62, '2026-06-30'), (4, 'Voltwise', 'electrician', 58, '2025-10-20'),
  (5, 'Warmline', 'gas engineer', 70, '2026-01-31'), (6, 'Hearthside', 'gas engineer', 66, '2026-08-14'),
  (7, 'Odd Hands', 'handyman', 32, NULL), (8, 'Fixwell', 'handyman', 36, '2026-05-01'),
  (9, 'Keystone', 'locksmith', 75, '2025-12-31'), (10, 'Drywise', 'builder', 52, '2026-09-30'),
  (11, 'Ridgeway', 'builder', 45, '2025-08-31'), (12, 'Pipedream', 'plumber', 60, '2026-10-31');

INSERT INTO repair_requests
SELECT n, 'RR' || 3000 + n, 1 + pg_temp.favour(n, 35, 112),
       CASE WHEN status IN ('completed', 'in progress') OR pg_temp.roll(n, 36, 3) = 0 THEN
         CASE WHEN pg_temp.roll(n, 37, 8) = 0 THEN 7 + pg_temp.roll(n, 38, 2)
              ELSE (ARRAY[1, 3, 5, 7, 9, 10])[kind] + CASE WHEN kind <= 4 THEN pg_temp.roll(n, 38, 2) ELSE 0 END END END,
       (ARRAY['plumbing', 'electrical', 'heating', 'appliance', 'locks', 'damp'])[kind],
       (ARRAY['low', 'medium', 'high', 'emergency'])[1 + rank], status, day,
       CASE WHEN status = 'completed' THEN day + took END,
       CASE WHEN status = 'completed' THEN round(40 + pg_temp.favour(n, 39, 60000) / 100.0 * CASE WHEN kind IN (3, 6) THEN 2.6 ELSE 1 END, 2) END,
       CASE WHEN status = 'completed' AND pg_temp.roll(n, 40, 4) > 0 THEN 5 - pg_temp.favour(n, 41, 5) END
FROM generate_series(1, 820) AS n,
LATERAL (SELECT date '2023-02-01' + floor(1014 * (n / 820.0) ^ 0.8)::int AS day,
                (ARRAY[1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6])[1 + pg_temp.roll(n, 42, 11)] AS kind,
                (ARRAY[0, 0, 1, 1, 1, 2, 2, 3])[1 + pg_temp.roll(n, 43, 8)] AS rank) AS drawn,
LATERAL (SELECT pg_temp.favour(n, 44, 50 - 14 * rank) AS took) AS work,
LATERAL (SELECT CASE WHEN pg_temp.roll(n, 45, 20) = 0 THEN 'cancelled'
                     WHEN day + took > '2025-11-11' OR (n > 690 AND pg_temp.roll(n, 46, 4) = 0)
                     THEN pg_temp.pick(n, 47, 'open', 'open', 'in progress') ELSE 'completed' END AS status) AS state;
