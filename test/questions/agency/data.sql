-- A consultancy with four offices, up to 15 October 2025. All of it is made up.
CREATE SCHEMA agency;
SET search_path = agency;

CREATE TABLE employees (
  id int PRIMARY KEY, name text NOT NULL, grade text NOT NULL, practice text, office text NOT NULL,
  hourly_rate numeric NOT NULL, manager_id int REFERENCES employees, hired_on date NOT NULL, left_on date);
CREATE TABLE certifications (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE employee_certifications (
  employee_id int REFERENCES employees, certification_id int REFERENCES certifications,
  PRIMARY KEY (employee_id, certification_id));
CREATE TABLE clients (
  id int PRIMARY KEY, name text NOT NULL, industry text, country text NOT NULL, tier text NOT NULL,
  contact_email text, signed_on date NOT NULL);
CREATE TABLE projects (
  id int PRIMARY KEY, code text NOT NULL UNIQUE, name text NOT NULL UNIQUE, client_id int NOT NULL REFERENCES clients,
  lead_id int REFERENCES employees, contract_type text NOT NULL, status text NOT NULL, budget numeric NOT NULL,
  started_on date NOT NULL, deadline date NOT NULL, completed_on date, feedback_score int);
CREATE TABLE time_entries (
  id int PRIMARY KEY, employee_id int NOT NULL REFERENCES employees, project_id int NOT NULL REFERENCES projects,
  worked_on date NOT NULL, hours numeric NOT NULL, activity text NOT NULL, billable boolean NOT NULL);
CREATE TABLE invoices (
  id int PRIMARY KEY, number text NOT NULL UNIQUE, project_id int NOT NULL REFERENCES projects,
  issued_on date NOT NULL, due_on date NOT NULL, paid_on date, status text NOT NULL, amount numeric NOT NULL);
CREATE TABLE expenses (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, employee_id int NOT NULL REFERENCES employees,
  project_id int REFERENCES projects, category text NOT NULL, amount numeric NOT NULL, status text NOT NULL,
  submitted_on date NOT NULL, reimbursed_on date);

-- The last four have logged no time.
INSERT INTO employees
SELECT n, pg_temp.person(n * 7),
       (ARRAY['analyst', 'associate', 'senior associate', 'principal', 'partner'])[level],
       CASE WHEN n % 17 > 0 THEN pg_temp.pick(n, 1, 'Strategy', 'Digital', 'Operations', 'Risk') END,
       (ARRAY['London', 'Manchester', 'Edinburgh', 'Bristol'])[1 + pg_temp.favour(n, 2, 4)],
       45 + 55 * level + n * 13 % 47,
       CASE WHEN n > 10 THEN 1 + pg_temp.roll(n, 3, 10) WHEN n > 4 THEN 1 + n % 4 END,
       date '2017-02-01' + floor(3130 * (n / 48.0) ^ 0.7)::int,
       CASE WHEN n IN (13, 16, 19, 22, 27, 31) THEN date '2024-03-15' + (n - 13) * 29 END
FROM generate_series(1, 48) AS n,
LATERAL (SELECT CASE WHEN n <= 4 THEN 5 WHEN n <= 10 THEN 4 ELSE 1 + pg_temp.roll(n, 4, 3) END AS level) AS drawn;

-- Nobody holds the last one.
INSERT INTO certifications VALUES (1, 'PRINCE2'), (2, 'Six Sigma'), (3, 'AWS'), (4, 'CFA'), (5, 'TOGAF'), (6, 'CISSP');
INSERT INTO employee_certifications
SELECT e, c FROM generate_series(1, 48) AS e, generate_series(1, 5) AS c
WHERE pg_temp.roll(e * 10 + c, 5, 100) < 48 - 7 * c;

-- The last four have no project.
INSERT INTO clients
SELECT n, name,
       CASE WHEN n % 13 > 0 THEN (ARRAY['Banking', 'Retail', 'Healthcare', 'Energy', 'Telecoms', 'Public Sector'])[1 + n % 6] END,
       (ARRAY['United Kingdom', 'Germany', 'Ireland', 'Netherlands', 'Sweden'])[1 + pg_temp.favour(n, 6, 5)],
       pg_temp.pick(n, 7, 'bronze', 'bronze', 'silver', 'silver', 'gold'),
       CASE WHEN n % 7 > 0 THEN 'accounts' || n || '@example.com' END,
       date '2021-01-10' + n::int * 52 + pg_temp.roll(n, 8, 30)
FROM unnest(ARRAY['Harrow Stores', 'Medivale', 'Northwind Power', 'Telvia', 'Ashford Council', 'Corbel Bank',
  'Pennywell', 'Larkspur Clinics', 'Solvera', 'Orbitel', 'Port Authority', 'Granite Trust', 'Juniper Holdings',
  'Carewell', 'Voltmark', 'Fibrenet', 'Riverside Borough', 'Meridian Capital', 'Oakley Foods', 'Vitalis',
  'Brightgrid', 'Wavecom', 'Transit Board', 'Sterling Mutual', 'Maple Outfitters', 'Kestrel Group', 'Tidewater',
  'Linkline', 'Heritage Commission', 'Aldgate Savings', 'Basket Brothers', 'Novacura']) WITH ORDINALITY AS c (name, n);

-- The last three have no time, invoice or expense.
INSERT INTO projects
SELECT n, 'P-' || 1000 + n,
       (ARRAY['Atlas', 'Beacon', 'Cobalt', 'Delta', 'Ember', 'Falcon', 'Garnet', 'Horizon', 'Indigo', 'Jasper', 'Krypton',
              'Lynx', 'Mercury', 'Nimbus', 'Onyx', 'Phoenix', 'Quartz', 'Raven', 'Sierra'])[1 + n % 19] || ' ' ||
       (ARRAY['Migration', 'Rollout', 'Review', 'Redesign', 'Audit'])[1 + n % 5],
       1 + pg_temp.roll(n, 9, least(28, (day - date '2021-02-10') / 52)),
       CASE WHEN n % 22 > 0 THEN 1 + pg_temp.roll(n, 10, 12) END,
       pg_temp.pick(n, 11, 'fixed price', 'fixed price', 'time and materials', 'time and materials', 'retainer'),
       status, 15000 + 250 * (n * 193 % 541), day, day + planned,
       CASE WHEN status = 'completed' THEN day + taken END,
       CASE WHEN status = 'completed' AND pg_temp.roll(n, 12, 5) > 0 THEN 10 - pg_temp.favour(n, 13, 7) END
FROM generate_series(1, 90) AS n,
LATERAL (SELECT date '2023-01-09' + floor(1003 * (n / 90.0) ^ 0.85)::int AS day, 60 + pg_temp.roll(n, 14, 220) AS planned) AS a,
LATERAL (SELECT planned - 35 + pg_temp.roll(n, 15, 80) + CASE WHEN n % 12 = 0 THEN 300 ELSE 0 END AS taken) AS b,
LATERAL (SELECT CASE WHEN n % 16 = 5 THEN 'cancelled' WHEN day + taken <= '2025-10-14' THEN 'completed'
                     WHEN n % 7 = 3 THEN 'on hold' ELSE 'active' END AS status) AS c;

INSERT INTO time_entries
SELECT row_number() OVER (ORDER BY day, p.id, k), e.id, p.id, day, 1 + pg_temp.roll(key, 16, 37) * 0.25,
       pg_temp.pick(key, 17, 'analysis', 'analysis', 'workshop', 'meeting', 'documentation', 'development', 'development'),
       pg_temp.roll(key, 18, 100) < 66 + e.id * 7 % 30
FROM projects AS p,
LATERAL (SELECT CASE status WHEN 'cancelled' THEN least(started_on + 40, date '2025-10-01') WHEN 'on hold' THEN date '2025-08-20'
                            ELSE coalesce(completed_on, date '2025-10-15') END - started_on + 1 AS span) AS s,
generate_series(1, span * (2 + p.id % 3) / 11) AS k,
LATERAL (SELECT p.id * 1000 + k AS key) AS keyed,
LATERAL (SELECT started_on + pg_temp.roll(key, 19, span) AS day) AS d,
employees AS e
WHERE p.id <= 87 AND e.id = 1 + pg_temp.roll(p.id * 100 + pg_temp.favour(key, 20, 4 + p.id % 6), 21, 44)
  AND day >= e.hired_on AND day < coalesce(e.left_on, 'infinity');

INSERT INTO invoices
SELECT row_number() OVER w, 'INV-' || 5000 + row_number() OVER w, p.id, day, day + 30,
       CASE WHEN status2 = 'paid' THEN day + wait END, status2,
       round(budget / greatest(2, (deadline - started_on) / 30.0) * (600 + pg_temp.roll(key, 22, 600)) / 1000, 2)
FROM projects AS p, generate_series(1, 18) AS k,
LATERAL (SELECT p.id * 100 + k AS key, started_on + 29 * k AS day) AS a,
LATERAL (SELECT 6 + pg_temp.favour(key, 23, 70) AS wait) AS b,
LATERAL (SELECT CASE WHEN pg_temp.roll(key, 24, 100) < 4 THEN 'disputed'
                     WHEN pg_temp.roll(key, 24, 100) < 9 OR day + wait > '2025-10-15' THEN 'open' ELSE 'paid' END AS status2) AS c
WHERE p.id <= 87 AND day <= least(date '2025-10-15', completed_on + 20, CASE WHEN status = 'cancelled' THEN started_on + 40 END)
WINDOW w AS (ORDER BY day, p.id);

INSERT INTO expenses
SELECT row_number() OVER w, 'EX-' || 7000 + row_number() OVER w, employee_id,
       CASE WHEN pg_temp.roll(id, 25, 8) > 0 THEN project_id END, category,
       round(8 + pg_temp.favour(id, 26, CASE category WHEN 'flights' THEN 140000 WHEN 'hotels' THEN 90000
             WHEN 'software' THEN 60000 WHEN 'training' THEN 180000 ELSE 16000 END) / 100.0, 2),
       status, worked_on, CASE WHEN status = 'approved' AND worked_on + wait <= '2025-10-15' THEN worked_on + wait END
FROM time_entries,
LATERAL (SELECT pg_temp.pick(id, 27, 'flights', 'flights', 'hotels', 'hotels', 'meals', 'meals', 'meals', 'taxis', 'taxis', 'software', 'training') AS category,
                4 + pg_temp.favour(id, 28, 40) AS wait,
                CASE WHEN pg_temp.roll(id, 29, 100) < 8 THEN 'rejected'
                     WHEN worked_on > '2025-08-01' AND pg_temp.roll(id, 29, 100) < 40 THEN 'pending' ELSE 'approved' END AS status) AS drawn
WHERE pg_temp.roll(id, 30, 4) = 0 AND employee_id % 11 > 0
WINDOW w AS (ORDER BY id);
