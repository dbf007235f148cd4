-- A regional broadband provider, up to 13 November 2025. All of it is made up.
CREATE SCHEMA telecom;
SET search_path = telecom;
SET timezone = 'Europe/London';

CREATE TABLE exchanges (id int PRIMARY KEY, name text NOT NULL, county text NOT NULL, ports int NOT NULL);
CREATE TABLE subscribers (
  id int PRIMARY KEY, account_no text NOT NULL UNIQUE, name text NOT NULL, exchange_id int NOT NULL REFERENCES exchanges,
  segment text NOT NULL, payment_method text, email text, vulnerable boolean NOT NULL, joined_on date NOT NULL);
CREATE TABLE packages (
  id int PRIMARY KEY, name text NOT NULL, technology text NOT NULL, download_speed int NOT NULL, list_price numeric NOT NULL);
CREATE TABLE contracts (
  id int PRIMARY KEY, contract_no text NOT NULL UNIQUE, subscriber_id int NOT NULL REFERENCES subscribers,
  package_id int NOT NULL REFERENCES packages, sales_channel text NOT NULL, term_months int NOT NULL,
  monthly_fee numeric NOT NULL, signed_on date NOT NULL, started_on date NOT NULL, renewal_on date NOT NULL,
  cancelled_on date, cancellation_reason text);
CREATE TABLE bills (
  id int PRIMARY KEY, bill_no text NOT NULL UNIQUE, contract_id int NOT NULL REFERENCES contracts,
  issued_on date NOT NULL, due_on date NOT NULL, paid_on date, amount numeric NOT NULL, credit numeric NOT NULL,
  data_gb int);
CREATE TABLE engineers (
  id int PRIMARY KEY, name text NOT NULL, team text NOT NULL, grade text NOT NULL, hourly_rate numeric NOT NULL,
  supervisor_id int REFERENCES engineers, hired_on date NOT NULL);
CREATE TABLE outages (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, exchange_id int NOT NULL REFERENCES exchanges,
  engineer_id int REFERENCES engineers, cause text, planned boolean NOT NULL, lines_affected int NOT NULL,
  started_at timestamptz NOT NULL, restored_at timestamptz);
CREATE TABLE tickets (
  id int PRIMARY KEY, ticket_no text NOT NULL UNIQUE, subscriber_id int NOT NULL REFERENCES subscribers,
  engineer_id int REFERENCES engineers, category text NOT NULL, priority text NOT NULL, contact_method text NOT NULL,
  status text NOT NULL, escalated boolean NOT NULL, opened_at timestamptz NOT NULL, resolved_at timestamptz, csat int);

-- The last exchange has no subscribers or outages yet.
INSERT INTO exchanges VALUES
  (1, 'Exeter', 'Devon', 2400), (2, 'Truro', 'Cornwall', 1200), (3, 'Taunton', 'Somerset', 1600),
  (4, 'Totnes', 'Devon', 600), (5, 'Penzance', 'Cornwall', 800), (6, 'Yeovil', 'Somerset', 900),
  (7, 'Bridport', 'Dorset', 480), (8, 'Bude', 'Cornwall', 320), (9, 'Sherborne', 'Dorset', 400);

-- Nobody has taken the last one.
INSERT INTO packages VALUES
  (1, 'Everyday', 'FTTC', 67, 28), (2, 'Swift', 'FTTP', 150, 34), (3, 'Turbo', 'FTTP', 500, 45),
  (4, 'Starter', 'ADSL', 11, 21), (5, 'Gigabit', 'FTTP', 1000, 59), (6, 'Rural Link', 'wireless', 40, 37),
  (7, 'Office Pro', 'FTTP', 900, 89), (8, 'Hyper', 'FTTP', 2000, 99);

-- The last 8 subscribers have no contract yet.
INSERT INTO subscribers
SELECT n, 'AC' || 40000 + n, pg_temp.person(n), 1 + pg_temp.favour(n, 1, 8),
       CASE WHEN pg_temp.roll(n, 2, 6) = 0 THEN 'business' ELSE 'residential' END,
       pg_temp.pick(n, 3, 'direct debit', 'direct debit', 'direct debit', 'direct debit', 'card', 'card', 'bank transfer', NULL),
       CASE WHEN pg_temp.roll(n, 4, 11) > 0 THEN 'subscriber' || n || '@example.com' END,
       pg_temp.roll(n, 2, 6) > 0 AND pg_temp.roll(n, 5, 10) = 0,
       date '2023-01-01' + floor(1041 * (n / 300.0) ^ 0.85)::int + pg_temp.roll(n, 6, 4)
FROM generate_series(1, 300) AS n;

-- Some subscribers have a second line.
INSERT INTO contracts
SELECT row_number() OVER w, 'CN' || 7000 + row_number() OVER w, s.id, p.id,
       pg_temp.pick(n, 9, 'online', 'online', 'online', 'telesales', 'telesales', 'doorstep', 'reseller'), term,
       p.list_price - pg_temp.favour(n, 10, 14) * 0.5, signed, started, (started + term * interval '1 month')::date, ended,
       CASE WHEN ended IS NOT NULL THEN pg_temp.pick(n, 11, 'too expensive', 'too expensive', 'moving house', 'competitor', 'competitor', 'poor service', NULL) END
FROM subscribers AS s, generate_series(0, 1) AS k, LATERAL (SELECT s.id * 2 + k AS n) AS numbered, packages AS p,
LATERAL (SELECT joined_on + k * (60 + pg_temp.roll(n, 12, 400)) AS signed, 12 + 6 * pg_temp.roll(n, 13, 3) AS term) AS drawn,
LATERAL (SELECT signed + 2 + pg_temp.favour(n, 14, 32) AS started) AS began,
LATERAL (SELECT CASE WHEN pg_temp.roll(n, 15, 100) < 55 AND started + 25 + pg_temp.roll(n, 16, 700) < '2025-11-13'
                     THEN started + 25 + pg_temp.roll(n, 16, 700) END AS ended) AS finished
WHERE s.id <= 292 AND (k = 0 OR pg_temp.roll(n, 7, 4) = 0) AND started < '2025-11-13'
  AND p.id = CASE WHEN segment = 'business' AND pg_temp.roll(n, 17, 2) = 0 THEN 7 ELSE 1 + pg_temp.favour(n, 8, 6) END
WINDOW w AS (ORDER BY signed, n);

-- Bills are kept from 2024.
INSERT INTO bills
SELECT row_number() OVER w, 'INV' || 100000 + row_number() OVER w, c.id, day, day + 14,
       CASE WHEN pg_temp.roll(n, 20, 100) >= CASE WHEN c.id % 11 = 0 THEN 20 ELSE 1 END AND day + wait < '2025-11-13' THEN day + wait END,
       monthly_fee - credit + CASE WHEN pg_temp.roll(n, 21, 3) = 0 THEN round(pg_temp.favour(n, 22, 3000) / 100.0, 2) ELSE 0 END, credit,
       CASE WHEN pg_temp.roll(n, 23, 30) > 0 THEN 30 + pg_temp.favour(n, 24, 500) + package_id * pg_temp.roll(n, 25, 120) END
FROM contracts AS c, generate_series(0, 36) AS k,
LATERAL (SELECT c.id * 40 + k AS n, (started_on + k * interval '1 month')::date AS day) AS numbered,
LATERAL (SELECT CASE WHEN pg_temp.roll(n, 26, 12) = 0 THEN 15 + pg_temp.favour(n, 27, 45) ELSE pg_temp.roll(n, 27, 15) END AS wait,
                CASE WHEN pg_temp.roll(n, 28, 18) = 0 THEN 3 + pg_temp.roll(n, 29, 12) ELSE 0 END AS credit) AS drawn
WHERE day >= '2024-01-01' AND day < coalesce(cancelled_on, '2025-11-13')
WINDOW w AS (ORDER BY day, c.id);

-- The last two engineers are new, and have had no work.
INSERT INTO engineers
SELECT n, pg_temp.person(400 + n * 3), (ARRAY['field', 'network', 'helpdesk'])[1 + n % 3],
       CASE WHEN n <= 3 THEN 'principal' WHEN n > 16 THEN 'apprentice' ELSE pg_temp.pick(n, 30, 'junior', 'senior') END,
       44 - n * 1.25 + pg_temp.roll(n, 31, 5), CASE WHEN n > 3 THEN 1 + (n - 1) % 3 END,
       CASE WHEN n > 16 THEN date '2025-10-01' + n ELSE date '2017-02-01' + n * 150 + pg_temp.roll(n, 32, 90) END
FROM generate_series(1, 18) AS n;

INSERT INTO outages
SELECT n, 'OUT' || 500 + n, 1 + pg_temp.roll(n, 33, 8), CASE WHEN pg_temp.roll(n, 34, 8) > 0 THEN 1 + pg_temp.roll(n, 35, 12) END,
       CASE WHEN planned THEN 'maintenance' ELSE pg_temp.pick(n, 36, 'power failure', 'power failure', 'cable cut', 'hardware', 'hardware', 'storm', NULL) END,
       planned, 3 + pg_temp.favour(n, 37, 320), at,
       CASE WHEN n < 169 THEN at + (10 + pg_temp.favour(n, 38, 900)) * interval '1 minute' END
FROM generate_series(1, 170) AS n,
LATERAL (SELECT n < 169 AND pg_temp.roll(n, 39, 5) = 0 AS planned,
                CASE WHEN n >= 169 THEN timestamptz '2025-11-12 21:40' + (n - 169) * interval '9 hours'
                     ELSE timestamptz '2024-01-01' + (n * 5780 + pg_temp.roll(n, 40, 5700)) * interval '1 minute' END AS at) AS drawn;

INSERT INTO tickets
SELECT n, 'TK' || 30000 + n, 1 + CASE WHEN n % 4 = 0 THEN pg_temp.favour(n, 41, known) / 2 ELSE pg_temp.roll(n, 41, known) END,
       CASE WHEN pg_temp.roll(n, 42, 100) >= CASE WHEN done THEN 8 ELSE 30 END THEN 1 + pg_temp.roll(n, 43, 16) END,
       pg_temp.pick(n, 44, 'no connection', 'no connection', 'slow speed', 'slow speed', 'slow speed', 'billing', 'billing', 'router', 'wifi', 'installation'),
       (ARRAY['low', 'medium', 'high', 'critical'])[1 + grade], pg_temp.pick(n, 45, 'phone', 'phone', 'chat', 'chat', 'portal'),
       CASE WHEN done THEN 'resolved' ELSE pg_temp.pick(n, 46, 'new', 'in progress', 'in progress', 'on hold') END,
       pg_temp.roll(n, 47, 100) < 6 + 6 * grade, at, CASE WHEN done THEN at + took END,
       CASE WHEN done AND pg_temp.roll(n, 48, 5) > 1 THEN 5 - pg_temp.favour(n, 49, 5) END
FROM generate_series(1, 1100) AS n,
LATERAL (SELECT timestamptz '2024-01-01' + (floor(681 * (n / 1100.0) ^ 0.8) * 1440 + 420 + pg_temp.roll(n, 50, 840))::int * interval '1 minute' AS at,
                pg_temp.favour(n, 51, 4) AS grade) AS drawn,
LATERAL (SELECT (20 + pg_temp.favour(n, 52, 9000) / (1 + grade)) * interval '1 minute' AS took,
                (SELECT count(*)::int FROM subscribers WHERE joined_on < at::date) AS known) AS worked,
LATERAL (SELECT at + took < '2025-11-13' AND pg_temp.roll(n, 53, 100) >= CASE WHEN at > '2025-09-01' THEN 22 ELSE 1 END AS done) AS state;
