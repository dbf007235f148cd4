-- A group of four medical practices, up to 18 June 2025. All of it is made up.
CREATE SCHEMA clinic;
SET search_path = clinic;

CREATE TABLE sites (id int PRIMARY KEY, name text NOT NULL, region text NOT NULL);
CREATE TABLE insurers (id int PRIMARY KEY, name text NOT NULL, sector text NOT NULL);
CREATE TABLE conditions (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE drugs (id int PRIMARY KEY, name text NOT NULL, drug_class text NOT NULL, price numeric NOT NULL);
CREATE TABLE doctors (
  id int PRIMARY KEY, name text NOT NULL, specialty text NOT NULL, site_id int NOT NULL REFERENCES sites,
  supervisor_id int REFERENCES doctors, hired_on date NOT NULL, salary int NOT NULL);
CREATE TABLE patients (
  id int PRIMARY KEY, name text NOT NULL, gender text NOT NULL, age int NOT NULL, city text, phone text,
  insurer_id int REFERENCES insurers, registered_on date NOT NULL, is_dummy boolean NOT NULL);
CREATE TABLE patient_conditions (
  patient_id int REFERENCES patients, condition_id int REFERENCES conditions,
  PRIMARY KEY (patient_id, condition_id));
CREATE TABLE appointments (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, patient_id int NOT NULL REFERENCES patients,
  doctor_id int NOT NULL REFERENCES doctors, booked_on date NOT NULL, visit_on date NOT NULL,
  cancelled_on date, status text NOT NULL, visit_type text NOT NULL, minutes int, fee numeric NOT NULL,
  written_off numeric NOT NULL, rating int);
CREATE TABLE prescriptions (
  id int PRIMARY KEY, appointment_id int NOT NULL REFERENCES appointments,
  drug_id int NOT NULL REFERENCES drugs, packs int NOT NULL, cost numeric NOT NULL);

INSERT INTO sites VALUES
  (1, 'Riverside', 'North'), (2, 'Hillcrest', 'North'), (3, 'Oakfield', 'South'), (4, 'Marlow Gate', 'South');
INSERT INTO insurers VALUES
  (1, 'Medisure', 'private'), (2, 'Civica', 'public'), (3, 'Northwell Mutual', 'private'),
  (4, 'Veterans Fund', 'public'), (5, 'Halcyon', 'private');
INSERT INTO conditions VALUES
  (1, 'Hypertension'), (2, 'Diabetes'), (3, 'Asthma'), (4, 'Migraine'), (5, 'Arthritis'), (6, 'Eczema'),
  (7, 'Gout');

-- The last two have never been prescribed.
INSERT INTO drugs VALUES
  (1, 'Amoxicillin', 'antibiotic', 8.40), (2, 'Ibuprofen', 'analgesic', 3.10),
  (3, 'Atorvastatin', 'statin', 14.75), (4, 'Prednisolone', 'steroid', 11.20),
  (5, 'Doxycycline', 'antibiotic', 12.90), (6, 'Naproxen', 'analgesic', 6.55),
  (7, 'Cetirizine', 'antihistamine', 4.25), (8, 'Simvastatin', 'statin', 9.80),
  (9, 'Budesonide', 'steroid', 27.60), (10, 'Codeine', 'analgesic', 16.30),
  (11, 'Azithromycin', 'antibiotic', 21.45), (12, 'Loratadine', 'antihistamine', 5.05),
  (13, 'Rosuvastatin', 'statin', 31.00), (14, 'Tramadol', 'analgesic', 18.15);

-- The first three supervise the rest, and the last two have had no appointment.
INSERT INTO doctors
SELECT n, pg_temp.person(600 + n),
       (ARRAY['General Practice', 'Cardiology', 'Dermatology', 'Neurology', 'Orthopaedics'])[1 + n % 7 % 5],
       1 + pg_temp.roll(n, 1, 4), CASE WHEN n > 3 THEN 1 + pg_temp.roll(n, 2, 3) END,
       CASE WHEN n > 18 THEN date '2025-03-01' + n ELSE date '2016-01-01' + pg_temp.roll(n, 3, 2500) END,
       70000 + 500 * pg_temp.roll(n, 4, 140)
FROM generate_series(1, 20) AS n;

-- Reception trains on the dummy records. The last 25 patients have had no appointment.
INSERT INTO patients
SELECT n, pg_temp.person(n), pg_temp.pick(n, 5, 'female', 'male'), 2 + pg_temp.roll(n, 6, 88),
       pg_temp.pick(n, 7, 'Leeds', 'Leeds', 'Leeds', 'York', 'York', 'Bradford', 'Bradford', 'Harrogate', 'Wakefield', NULL),
       CASE WHEN pg_temp.roll(n, 8, 9) > 0 THEN '0113 496 ' || lpad(n::text, 4, '0') END,
       CASE WHEN pg_temp.roll(n, 9, 7) > 0 THEN 1 + pg_temp.favour(n, 10, 4) END,
       date '2022-01-01' + n * 4 + pg_temp.roll(n, 11, 50), n % 97 = 0
FROM generate_series(1, 300) AS n;

INSERT INTO patient_conditions
SELECT p, c FROM generate_series(1, 300) AS p, generate_series(1, 6) AS c
WHERE pg_temp.roll(p * 10 + c, 12, 100) < 32 - 4 * c;

INSERT INTO appointments
SELECT n, 'AP' || 10000 + n, patient, 1 + pg_temp.favour(n, 13, 18), day - notice, day,
       CASE WHEN status = 'cancelled' THEN day - pg_temp.roll(n, 14, notice + 1) END, status,
       pg_temp.pick(n, 15, 'consultation', 'consultation', 'consultation', 'checkup', 'checkup', 'screening', 'vaccination', 'emergency'),
       CASE WHEN status = 'completed' THEN 10 + 5 * pg_temp.favour(n, 16, 11) END,
       CASE WHEN status = 'completed' THEN 40 + pg_temp.favour(n, 17, 26000) / 100.0 ELSE 0 END::numeric(6, 2),
       CASE WHEN status = 'completed' AND pg_temp.roll(n, 18, 20) = 0 THEN 25 ELSE 0 END,
       CASE WHEN status = 'completed' AND pg_temp.roll(n, 19, 3) > 0 THEN 5 - pg_temp.favour(n, 20, 5) END
FROM generate_series(1, 2200) AS n,
LATERAL (SELECT date '2023-01-01' + floor(899 * (n / 2200.0) ^ 0.85)::int AS day,
                pg_temp.favour(n, 21, 45) AS notice,
                CASE WHEN pg_temp.roll(n, 22, 100) < 78 THEN 'completed'
                     WHEN pg_temp.roll(n, 22, 100) < 91 THEN 'cancelled' ELSE 'missed' END AS status) AS drawn,
LATERAL (SELECT 1 + pg_temp.roll(n, 23, least(275, (day - date '2022-01-01' - 95) / 4)) AS patient) AS who;

INSERT INTO prescriptions
SELECT row_number() OVER (ORDER BY a.id, k), a.id, drugs.id, packs, packs * price
FROM appointments AS a, generate_series(1, pg_temp.favour(a.id, 24, 4)) AS k,
LATERAL (SELECT 1 + pg_temp.favour(a.id * 4 + k, 25, 4) AS packs) AS drawn, drugs
WHERE status = 'completed' AND drugs.id = 1 + pg_temp.favour(a.id * 4 + k, 26, 12);
