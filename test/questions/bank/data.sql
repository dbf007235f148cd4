-- A retail bank with nine branches, up to 15 October 2025. All of it is made up.
CREATE SCHEMA bank;
SET search_path = bank;

CREATE TABLE branches (
  id int PRIMARY KEY, name text NOT NULL, city text NOT NULL, region text NOT NULL, headcount int NOT NULL,
  opened_on date NOT NULL);
CREATE TABLE officers (id int PRIMARY KEY, name text NOT NULL, grade text NOT NULL, hired_on date NOT NULL);
CREATE TABLE customers (
  id int PRIMARY KEY, name text NOT NULL, branch_id int NOT NULL REFERENCES branches, segment text NOT NULL,
  occupation text, age int NOT NULL, income numeric, credit_score int, email text, joined_on date NOT NULL);
CREATE TABLE accounts (
  id int PRIMARY KEY, account_number text NOT NULL UNIQUE, customer_id int NOT NULL REFERENCES customers,
  account_type text NOT NULL, status text NOT NULL, balance numeric NOT NULL, overdraft_limit numeric,
  opened_on date NOT NULL, closed_on date);
CREATE TABLE transactions (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, account_id int NOT NULL REFERENCES accounts,
  transaction_type text NOT NULL, channel text, merchant_category text, amount numeric NOT NULL,
  is_flagged boolean NOT NULL, posted_on date NOT NULL);
CREATE TABLE loans (
  id int PRIMARY KEY, loan_number text NOT NULL UNIQUE, customer_id int NOT NULL REFERENCES customers,
  officer_id int REFERENCES officers, product text NOT NULL, status text NOT NULL, amount numeric NOT NULL,
  interest_rate numeric NOT NULL, term_months int NOT NULL, outstanding numeric NOT NULL,
  days_past_due int NOT NULL, applied_on date NOT NULL, approved_on date);
CREATE TABLE cards (
  id int PRIMARY KEY, serial text NOT NULL UNIQUE, account_id int NOT NULL REFERENCES accounts,
  card_type text NOT NULL, network text NOT NULL, is_blocked boolean NOT NULL, credit_limit numeric,
  issued_on date NOT NULL, expires_on date NOT NULL);
CREATE TABLE complaints (
  id int PRIMARY KEY, case_number text NOT NULL UNIQUE, customer_id int NOT NULL REFERENCES customers,
  category text NOT NULL, severity text NOT NULL, outcome text, compensation numeric,
  received_on date NOT NULL, resolved_on date);

-- The last branch has no customers yet.
INSERT INTO branches VALUES
  (1, 'Deansgate', 'Manchester', 'North', 21, '1998-03-02'), (2, 'Camden', 'London', 'South', 17, '2004-09-13'),
  (3, 'Bullring', 'Birmingham', 'Midlands', 14, '2003-10-06'), (4, 'Briggate', 'Leeds', 'North', 12, '2008-05-19'),
  (5, 'Canary Wharf', 'London', 'South', 25, '2012-01-09'), (6, 'Clifton', 'Bristol', 'South', 9, '2016-07-04'),
  (7, 'Lace Market', 'Nottingham', 'Midlands', 8, '2018-11-12'), (8, 'Salford Quays', 'Manchester', 'North', 7, '2019-04-01'),
  (9, 'Quayside', 'Newcastle', 'North', 5, '2025-10-06');

-- The last officer has handled no loan.
INSERT INTO officers
SELECT n, pg_temp.person(400 + n * 5), (ARRAY['junior', 'senior', 'principal'])[1 + n % 3],
       CASE WHEN n = 10 THEN date '2025-09-22' ELSE date '2014-02-03' + n * 290 END
FROM generate_series(1, 10) AS n;

-- Every fourteenth customer has no account.
INSERT INTO customers
SELECT n, pg_temp.person(n), 1 + CASE WHEN n % 2 = 0 THEN pg_temp.favour(n, 1, 8) ELSE pg_temp.roll(n, 1, 8) END,
       pg_temp.pick(n, 2, 'standard', 'standard', 'standard', 'standard', 'basic', 'basic', 'premier', 'premier', 'private'),
       CASE WHEN pg_temp.roll(n, 3, 10) > 0
            THEN pg_temp.pick(n, 4, 'teacher', 'nurse', 'engineer', 'student', 'retired', 'self-employed', 'driver') END,
       18 + pg_temp.roll(n, 5, 64),
       CASE WHEN pg_temp.roll(n, 6, 12) > 0 THEN 14000 + 50 * pg_temp.favour(n, 7, 2400) END,
       CASE WHEN pg_temp.roll(n, 8, 14) > 0 THEN 900 - pg_temp.favour(n, 9, 480) END,
       CASE WHEN pg_temp.roll(n, 10, 9) > 0 THEN 'customer' || n || '@example.com' END,
       date '2020-01-06' + floor(2090 * (n / 300.0) ^ 1.5)::int + pg_temp.roll(n, 11, 12)
FROM generate_series(1, 300) AS n;

INSERT INTO accounts
SELECT row_number() OVER w, 'AC' || 40000 + row_number() OVER w, c.id, kind, status,
       CASE WHEN status = 'closed' THEN 0
            WHEN kind IN ('current', 'business') AND pg_temp.roll(n, 12, 6) = 0 THEN round(-(1 + pg_temp.favour(n, 13, 240000)) / 100.0, 2)
            ELSE round(pg_temp.favour(n, 14, CASE kind WHEN 'current' THEN 1400000 ELSE 8000000 END) / 100.0, 2) END,
       CASE WHEN kind IN ('current', 'business') AND pg_temp.roll(n, 15, 4) > 0 THEN 250 * (1 + pg_temp.roll(n, 16, 8)) END,
       day, CASE WHEN status = 'closed' THEN day + pg_temp.roll(n, 17, date '2025-10-15' - day) END
FROM customers AS c, generate_series(1, 1 + pg_temp.favour(c.id, 18, 4)) AS k,
LATERAL (SELECT c.id * 5 + k AS n) AS numbered,
LATERAL (SELECT CASE WHEN k = 1 AND pg_temp.roll(n, 19, 4) > 0 THEN 'current'
                     ELSE pg_temp.pick(n, 20, 'savings', 'savings', 'savings', 'ISA', 'ISA', 'business') END AS kind,
                CASE WHEN pg_temp.roll(n, 21, 100) < 78 THEN 'active' WHEN pg_temp.roll(n, 21, 100) < 86 THEN 'dormant'
                     WHEN pg_temp.roll(n, 21, 100) < 90 THEN 'frozen' ELSE 'closed' END AS status,
                joined_on + CASE WHEN k = 1 THEN 0 ELSE pg_temp.roll(n, 22, date '2025-10-15' - joined_on) END AS day) AS drawn
WHERE c.id % 14 <> 0
WINDOW w AS (ORDER BY c.id, k);

-- Transactions are kept from 2024 on. Every seventeenth account has none.
INSERT INTO transactions
SELECT n, 'TX' || 700000 + n, a.id, kind,
       CASE kind WHEN 'fee' THEN NULL WHEN 'withdrawal' THEN pg_temp.pick(n, 23, 'ATM', 'ATM', 'counter')
                 WHEN 'purchase' THEN pg_temp.pick(n, 23, 'terminal', 'terminal', 'online', 'mobile')
                 WHEN 'deposit' THEN pg_temp.pick(n, 23, 'counter', 'ATM', 'mobile', 'online')
                 ELSE pg_temp.pick(n, 23, 'mobile', 'mobile', 'online', 'counter') END,
       CASE WHEN kind = 'purchase' THEN pg_temp.pick(n, 24, 'groceries', 'groceries', 'fuel', 'travel', 'dining', 'clothing', 'gambling') END,
       round((300 + pg_temp.favour(n, 25, CASE kind WHEN 'fee' THEN 3500 WHEN 'purchase' THEN 40000 WHEN 'withdrawal' THEN 90000
                                                   WHEN 'deposit' THEN 900000 ELSE 700000 END)) / 100.0, 2),
       kind <> 'fee' AND pg_temp.roll(n, 26, 25) = 0, day
FROM generate_series(1, 4400) AS n,
LATERAL (SELECT date '2024-01-01' + floor(653 * ((n - 1) / 4400.0))::int AS day,
                pg_temp.pick(n, 27, 'purchase', 'purchase', 'purchase', 'purchase', 'deposit', 'deposit', 'withdrawal',
                             'withdrawal', 'transfer', 'transfer', 'fee') AS kind) AS drawn,
accounts AS a
WHERE a.id = 1 + pg_temp.roll(n, 28, (SELECT count(*)::int FROM accounts)) AND a.id % 17 <> 0
  AND day BETWEEN a.opened_on AND coalesce(a.closed_on, day) AND (a.status <> 'dormant' OR day < '2024-10-01');

INSERT INTO loans
SELECT n, 'LN' || 5000 + n, c.id, CASE WHEN pg_temp.roll(n, 29, 11) > 0 THEN 1 + pg_temp.roll(n, 30, 9) END,
       product, status, amount,
       round((CASE product WHEN 'mortgage' THEN 340 ELSE 590 END + pg_temp.roll(n, 31, CASE product WHEN 'mortgage' THEN 260 ELSE 800 END)) / 100.0, 2),
       CASE product WHEN 'mortgage' THEN 60 * (3 + pg_temp.roll(n, 32, 4)) ELSE 12 * (1 + pg_temp.roll(n, 32, 6)) END,
       CASE WHEN status IN ('live', 'defaulted') THEN round(amount * (400 + pg_temp.roll(n, 33, 590)) / 1000, 2) ELSE 0 END,
       CASE WHEN status = 'defaulted' THEN 91 + pg_temp.roll(n, 34, 120)
            WHEN status = 'live' AND day < '2025-06-01' AND pg_temp.roll(n, 35, 4) = 0 THEN 1 + pg_temp.roll(n, 34, 88) ELSE 0 END,
       day, CASE WHEN status IN ('live', 'repaid', 'defaulted') THEN least(day + 1 + pg_temp.favour(n, 36, 30), date '2025-10-14') END
FROM generate_series(1, 320) AS n,
LATERAL (SELECT date '2023-01-03' + floor(1014 * (n / 320.0) ^ 0.8)::int AS day,
                pg_temp.pick(n, 37, 'mortgage', 'mortgage', 'personal', 'personal', 'personal', 'car', 'car', 'home improvement') AS product,
                pg_temp.roll(n, 38, 100) AS luck) AS drawn,
LATERAL (SELECT CASE WHEN day > '2025-08-25' AND luck % 2 = 0 THEN 'pending' WHEN luck < 18 THEN 'rejected'
                     WHEN day < '2025-02-01' AND luck < 29 THEN 'defaulted' WHEN day < '2025-02-01' AND luck < 48 THEN 'repaid'
                     ELSE 'live' END AS status,
                CASE product WHEN 'mortgage' THEN 80000 + 250 * pg_temp.favour(n, 39, 1700)
                             ELSE 1000 + 50 * pg_temp.favour(n, 39, 700) END::numeric AS amount) AS decided,
customers AS c
WHERE c.id = 1 + pg_temp.roll(n, 40, (SELECT count(*)::int FROM customers WHERE joined_on <= day));

INSERT INTO cards
SELECT row_number() OVER w, 'CD' || 9000 + row_number() OVER w, a.id, kind, pg_temp.pick(n, 41, 'Visa', 'Visa', 'Mastercard'),
       pg_temp.roll(n, 42, 10) = 0, CASE WHEN kind = 'credit' THEN 500 * (1 + pg_temp.favour(n, 43, 30)) END,
       day, (day + interval '3 years')::date
FROM accounts AS a, generate_series(1, (ARRAY[0, 1, 1, 1, 2, 2, 3])[1 + pg_temp.roll(a.id, 44, 7)]) AS k,
LATERAL (SELECT a.id * 4 + k AS n) AS numbered,
LATERAL (SELECT CASE WHEN k = 1 AND pg_temp.roll(n, 45, 5) > 0 THEN 'debit' ELSE pg_temp.pick(n, 46, 'credit', 'credit', 'debit') END AS kind,
                opened_on + pg_temp.favour(n, 47, coalesce(closed_on + 1, date '2025-10-15') - opened_on) AS day) AS drawn
WHERE account_type IN ('current', 'business')
WINDOW w AS (ORDER BY a.id, k);

INSERT INTO complaints
SELECT n, 'CS' || 3000 + n, 1 + pg_temp.roll(n, 48, (SELECT count(*)::int FROM customers WHERE joined_on <= day)),
       pg_temp.pick(n, 49, 'service', 'service', 'charges', 'charges', 'fraud', 'app outage', 'mis-selling'),
       (ARRAY['low', 'medium', 'high', 'critical'])[1 + pg_temp.favour(n, 50, 4)], outcome,
       CASE WHEN outcome = 'upheld' THEN 10 + pg_temp.favour(n, 51, 600) END,
       day, CASE WHEN outcome IS NOT NULL THEN day + took END
FROM generate_series(1, 240) AS n,
LATERAL (SELECT date '2024-01-02' + floor(650 * (n / 240.0) ^ 0.9)::int AS day, pg_temp.favour(n, 52, 80) AS took) AS drawn,
LATERAL (SELECT CASE WHEN day + took < '2025-10-15' AND pg_temp.roll(n, 53, 12) > 0
                     THEN pg_temp.pick(n, 54, 'upheld', 'upheld', 'dismissed', 'dismissed', 'withdrawn') END AS outcome) AS decided;
