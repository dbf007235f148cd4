-- A recruitment agency, up to 12 March 2026. All of it is made up.
CREATE SCHEMA recruiter;
SET search_path = recruiter;

CREATE TABLE consultants (
  id int PRIMARY KEY, name text NOT NULL, office text NOT NULL, grade text NOT NULL,
  manager_id int REFERENCES consultants, hired_on date NOT NULL);
CREATE TABLE clients (
  id int PRIMARY KEY, name text NOT NULL, sector text NOT NULL, headcount int, signed_on date NOT NULL);
CREATE TABLE vacancies (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, job_title text NOT NULL, client_id int NOT NULL REFERENCES clients,
  consultant_id int REFERENCES consultants, employment_type text NOT NULL, work_pattern text NOT NULL,
  advertised_salary numeric, exclusive boolean NOT NULL, status text NOT NULL, opened_on date NOT NULL, closed_on date);
CREATE TABLE candidates (
  id int PRIMARY KEY, name text NOT NULL, city text NOT NULL, source text, years_experience int NOT NULL,
  expected_salary numeric, phone text, registered_on date NOT NULL);
CREATE TABLE skills (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE candidate_skills (
  candidate_id int REFERENCES candidates, skill_id int REFERENCES skills, PRIMARY KEY (candidate_id, skill_id));
CREATE TABLE applications (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, vacancy_id int NOT NULL REFERENCES vacancies,
  candidate_id int NOT NULL REFERENCES candidates, status text NOT NULL, applied_on date NOT NULL);
CREATE TABLE interviews (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, application_id int NOT NULL REFERENCES applications,
  stage text NOT NULL, format text NOT NULL, interview_date date NOT NULL, outcome text, score int, duration int);
CREATE TABLE placements (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, application_id int NOT NULL UNIQUE REFERENCES applications,
  placed_on date NOT NULL, start_date date NOT NULL, salary numeric NOT NULL, fee numeric NOT NULL, paid_on date);

-- The last two have no vacancy.
INSERT INTO consultants
SELECT n, pg_temp.person(600 + n), (ARRAY['Birmingham', 'London', 'Manchester'])[1 + n % 3],
       CASE WHEN n <= 3 THEN 'principal' WHEN n <= 8 THEN 'senior' WHEN n <= 12 THEN 'associate' ELSE 'trainee' END,
       CASE WHEN n > 3 THEN 1 + (n - 1) % 3 END,
       CASE WHEN n <= 14 THEN date '2016-02-01' + n * 190 ELSE date '2025-11-03' + (n - 15) * 91 END
FROM generate_series(1, 16) AS n;

-- The last five have no vacancy.
INSERT INTO clients
SELECT n, (ARRAY['Alder', 'Brightwell', 'Corvid', 'Dunmore', 'Everly', 'Foxton', 'Granite', 'Halcyon', 'Ironside',
                 'Juniper', 'Kestrel'])[1 + n % 11] || ' ' || (ARRAY['Group', 'Partners', 'Systems', 'Holdings', 'Labs'])[1 + n % 5],
       (ARRAY['technology', 'finance', 'healthcare', 'retail', 'manufacturing', 'energy'])[1 + pg_temp.roll(n, 1, 6)],
       CASE WHEN n % 12 > 0 THEN 15 + pg_temp.favour(n, 2, 3000) END,
       CASE WHEN n <= 30 THEN date '2019-01-07' + n * 53 ELSE date '2023-06-01' + (n - 30) * 54 END
FROM generate_series(1, 48) AS n;

INSERT INTO vacancies
SELECT n, 'V' || 1000 + n,
       (ARRAY['Software Engineer', 'Accountant', 'Data Analyst', 'Project Manager', 'Sales Executive', 'HR Advisor',
              'Product Designer', 'Payroll Officer'])[1 + job],
       1 + pg_temp.favour(n, 4, least(43, 30 + (day - date '2023-06-01') / 54)),
       CASE WHEN n < 380 OR n % 9 > 0 THEN 1 + pg_temp.roll(n, 5, 14) END,
       pg_temp.pick(n, 6, 'permanent', 'permanent', 'permanent', 'contract', 'temporary'),
       pg_temp.pick(n, 7, 'hybrid', 'hybrid', 'on-site', 'on-site', 'remote'),
       CASE WHEN pg_temp.roll(n, 8, 15) > 0 THEN 46000 - 3000 * job + 250 * pg_temp.roll(n, 9, 180) END,
       pg_temp.roll(n, 10, 4) = 0, status, day, CASE WHEN status <> 'open' THEN day + span END
FROM generate_series(1, 440) AS n,
LATERAL (SELECT date '2023-07-03' + floor(982 * (n / 440.0) ^ 0.85)::int AS day, pg_temp.favour(n, 3, 8) AS job,
                24 + pg_temp.favour(n, 11, 70) AS span) AS drawn,
LATERAL (SELECT CASE WHEN day + span >= date '2026-03-12' OR (n > 360 AND pg_temp.roll(n, 12, 5) = 0) THEN 'open'
                     WHEN pg_temp.roll(n, 13, 100) < 62 THEN 'filled'
                     WHEN pg_temp.roll(n, 13, 100) < 85 THEN 'lost' ELSE 'cancelled' END AS status) AS ended;

-- Some have never applied.
INSERT INTO candidates
SELECT n, pg_temp.person(n),
       (ARRAY['Leeds', 'Bristol', 'Reading', 'Glasgow', 'Cardiff', 'Nottingham'])[1 + pg_temp.favour(n, 14, 6)],
       nullif(pg_temp.pick(n, 15, 'LinkedIn', 'LinkedIn', 'LinkedIn', 'job board', 'job board', 'referral', 'referral',
                           'website', 'careers fair', ''), ''),
       years, CASE WHEN pg_temp.roll(n, 17, 10) > 0 THEN 26000 + 1800 * years + 100 * pg_temp.roll(n, 18, 220) END,
       CASE WHEN pg_temp.roll(n, 19, 12) > 0 THEN '07700 900' || lpad(n::text, 3, '0') END,
       date '2023-01-02' + n * 2 + pg_temp.roll(n, 20, 5)
FROM generate_series(1, 580) AS n, LATERAL (SELECT pg_temp.favour(n, 16, 26) AS years) AS drawn;

-- Nobody has the last one.
INSERT INTO skills VALUES
  (1, 'Excel'), (2, 'SQL'), (3, 'Python'), (4, 'Salesforce'), (5, 'Java'), (6, 'SAP'), (7, 'Figma'), (8, 'German'), (9, 'COBOL');
INSERT INTO candidate_skills
SELECT c, s FROM generate_series(1, 580) AS c, generate_series(1, 8) AS s
WHERE pg_temp.roll(c * 10 + s, 21, 100) < 46 - 5 * s;

INSERT INTO applications
SELECT row_number() OVER (ORDER BY v.id, k), 'A' || 10000 + row_number() OVER (ORDER BY v.id, k), v.id,
       1 + (pg_temp.roll(v.id, 22, 1000) + k * (1 + pg_temp.roll(v.id, 23, 11))) % ((opened_on - date '2023-01-07') / 2),
       CASE WHEN v.status = 'filled' AND k = 1 THEN 'placed'
            WHEN v.status = 'open' THEN pg_temp.pick(v.id * 16 + k, 24, 'submitted', 'submitted', 'shortlisted', 'shortlisted', 'offered', 'rejected')
            ELSE pg_temp.pick(v.id * 16 + k, 24, 'rejected', 'rejected', 'rejected', 'rejected', 'withdrawn') END, day
FROM vacancies AS v, generate_series(1, pg_temp.favour(v.id, 25, 11) + (v.status = 'filled')::int) AS k,
LATERAL (SELECT opened_on + pg_temp.roll(v.id * 16 + k, 26, 13) AS day) AS drawn
WHERE day < date '2026-03-12';

-- An interview that is still to come has no outcome.
INSERT INTO interviews
SELECT row_number() OVER (ORDER BY a.id, k), 'I' || 3000 + row_number() OVER (ORDER BY a.id, k), a.id,
       (ARRAY['screening', 'technical', 'final'])[k], pg_temp.pick(a.id * 4 + k, 27, 'video', 'video', 'phone', 'in person'),
       day, outcome,
       CASE outcome WHEN 'passed' THEN 6 + pg_temp.roll(a.id * 4 + k, 28, 5) WHEN 'failed' THEN 1 + pg_temp.roll(a.id * 4 + k, 28, 6) END,
       CASE WHEN outcome <> 'no-show' THEN 10 + 10 * k + 5 * pg_temp.roll(a.id * 4 + k, 29, 10) END
FROM applications AS a,
LATERAL (SELECT CASE a.status WHEN 'placed' THEN 2 + pg_temp.roll(a.id, 30, 2) WHEN 'offered' THEN 2 WHEN 'submitted' THEN 0
                              WHEN 'shortlisted' THEN 1 + pg_temp.roll(a.id, 30, 3) ELSE pg_temp.favour(a.id, 30, 4) END AS rounds) AS planned,
generate_series(1, rounds) AS k,
LATERAL (SELECT applied_on + 3 * k + pg_temp.roll(a.id * 4 + k, 31, 3) + CASE WHEN a.status = 'shortlisted' THEN 4 * k ELSE 0 END AS day) AS dated,
LATERAL (SELECT CASE WHEN day >= date '2026-03-12' THEN NULL
                     WHEN k < rounds OR a.status IN ('placed', 'offered', 'shortlisted') THEN 'passed'
                     WHEN pg_temp.roll(a.id, 32, 7) = 0 THEN 'no-show' ELSE 'failed' END AS outcome) AS went;

INSERT INTO placements
SELECT row_number() OVER (ORDER BY closed_on, a.id), 'P' || 500 + row_number() OVER (ORDER BY closed_on, a.id), a.id,
       closed_on, starts, pay, round(pay * (120 + pg_temp.roll(a.id, 33, 110)) / 1000, 2),
       CASE WHEN paid < date '2026-03-12' AND pg_temp.roll(a.id, 34, 20) > 0 THEN paid END
FROM applications AS a JOIN vacancies AS v ON v.id = vacancy_id,
LATERAL (SELECT closed_on + 7 + pg_temp.roll(a.id, 35, 60) AS starts,
                coalesce(advertised_salary, 50000) + 100 * (pg_temp.roll(a.id, 36, 80) - 50) AS pay) AS drawn,
LATERAL (SELECT starts + 10 + pg_temp.favour(a.id, 37, 70) AS paid) AS settled
WHERE a.status = 'placed';
