-- A car rental firm with eight depots, up to 22 October 2025. All of it is made up.
CREATE SCHEMA carhire;
SET search_path = carhire;

CREATE TABLE depots (
  id int PRIMARY KEY, name text NOT NULL, region text NOT NULL, site_type text NOT NULL,
  parking_spaces int NOT NULL, opened_on date NOT NULL);
CREATE TABLE vehicles (
  id int PRIMARY KEY, registration text NOT NULL UNIQUE, depot_id int NOT NULL REFERENCES depots,
  make text NOT NULL, model text NOT NULL, class text NOT NULL, fuel text NOT NULL, transmission text NOT NULL,
  colour text, seats int NOT NULL, odometer int NOT NULL, daily_rate numeric NOT NULL,
  purchase_price numeric NOT NULL, purchased_on date NOT NULL, mot_due_on date);
CREATE TABLE customers (
  id int PRIMARY KEY, name text NOT NULL, account_type text NOT NULL, company text, country text NOT NULL,
  age int NOT NULL, penalty_points int NOT NULL, phone text, blacklisted boolean NOT NULL, registered_on date NOT NULL);
CREATE TABLE rentals (
  id int PRIMARY KEY, agreement_no text NOT NULL UNIQUE, customer_id int NOT NULL REFERENCES customers,
  vehicle_id int NOT NULL REFERENCES vehicles, depot_id int NOT NULL REFERENCES depots,
  return_depot_id int REFERENCES depots, booked_on date NOT NULL, picked_up_on date NOT NULL,
  due_on date NOT NULL, returned_on date, channel text NOT NULL, payment_status text NOT NULL,
  charge numeric NOT NULL, discount numeric NOT NULL, miles int, rating int);
CREATE TABLE extras (id int PRIMARY KEY, name text NOT NULL, category text NOT NULL, list_price numeric NOT NULL);
CREATE TABLE rental_extras (
  rental_id int REFERENCES rentals, extra_id int REFERENCES extras, amount numeric NOT NULL,
  PRIMARY KEY (rental_id, extra_id));
CREATE TABLE damage_reports (
  id int PRIMARY KEY, report_no text NOT NULL UNIQUE, rental_id int NOT NULL REFERENCES rentals,
  damage_type text NOT NULL, severity text NOT NULL, liability text, repair_cost numeric NOT NULL,
  recovered numeric NOT NULL, reported_on date NOT NULL, repaired_on date);
CREATE TABLE services (
  id int PRIMARY KEY, job_no text NOT NULL UNIQUE, vehicle_id int NOT NULL REFERENCES vehicles,
  service_type text NOT NULL, garage text NOT NULL, cost numeric NOT NULL, labour_hours numeric NOT NULL,
  serviced_on date NOT NULL);

-- The last depot is new, and has no vehicles or rentals.
INSERT INTO depots VALUES
  (1, 'Heathrow', 'South', 'airport', 120, '2011-03-01'), (2, 'Manchester', 'North', 'airport', 85, '2013-06-10'),
  (3, 'Edinburgh', 'Scotland', 'airport', 70, '2016-04-04'), (4, 'Bristol', 'South', 'city centre', 40, '2017-09-18'),
  (5, 'Leeds', 'North', 'city centre', 35, '2019-02-11'), (6, 'Glasgow', 'Scotland', 'station', 30, '2021-05-24'),
  (7, 'Brighton', 'South', 'station', 22, '2022-07-04'), (8, 'York', 'North', 'station', 18, '2025-10-13');

-- The last four vehicles have never been hired.
INSERT INTO vehicles
SELECT n, pg_temp.pick(n, 1, 'LK', 'MV', 'SN', 'WR', 'YD') || 21 + n % 4 || chr(65 + n % 26) || chr(70 + n / 26) || 'X',
       1 + pg_temp.favour(n, 2, 7), m.make, m.model, m.class, m.fuel,
       CASE WHEN m.fuel IN ('electric', 'hybrid') OR pg_temp.roll(n, 3, 3) = 0 THEN 'automatic' ELSE 'manual' END,
       pg_temp.pick(n, 4, 'white', 'white', 'black', 'silver', 'blue', 'red', 'grey', NULL), m.seats,
       CASE WHEN n > 92 THEN 10 + n ELSE (date '2025-10-22' - bought) * (30 + pg_temp.roll(n, 5, 40)) END,
       m.rate + pg_temp.roll(n, 6, 9), m.price + 25 * pg_temp.roll(n, 7, 140), bought,
       CASE WHEN bought < '2024-01-01' THEN date '2025-10-05' + pg_temp.roll(n, 8, 200) END
FROM generate_series(1, 96) AS n,
LATERAL (SELECT CASE WHEN n > 92 THEN date '2025-10-01' + (n - 92) * 3
                     WHEN n > 72 THEN date '2024-01-15' + (n - 72) * 27
                     ELSE date '2021-03-01' + n * 12 + pg_temp.roll(n, 9, 12) END AS bought) AS drawn,
(VALUES (0, 'Ford', 'Fiesta', 'economy', 'petrol', 5, 29, 15000), (1, 'Vauxhall', 'Corsa', 'economy', 'petrol', 5, 27, 14000),
        (2, 'Toyota', 'Yaris', 'economy', 'hybrid', 4, 33, 18500), (3, 'Volkswagen', 'Golf', 'compact', 'diesel', 5, 41, 23000),
        (4, 'Ford', 'Focus', 'compact', 'petrol', 5, 39, 21000), (5, 'Nissan', 'Leaf', 'compact', 'electric', 5, 45, 26000),
        (6, 'Nissan', 'Qashqai', 'SUV', 'petrol', 5, 57, 27000), (7, 'Kia', 'Sorento', 'SUV', 'hybrid', 7, 72, 38000),
        (8, 'BMW', 'X5', 'luxury', 'diesel', 7, 118, 59000), (9, 'Tesla', 'Model S', 'luxury', 'electric', 5, 125, 66000),
        (10, 'Ford', 'Transit', 'van', 'diesel', 3, 64, 31000), (11, 'Vauxhall', 'Vivaro', 'van', 'diesel', 3, 59, 28000))
  AS m (k, make, model, class, fuel, seats, rate, price)
WHERE m.k = pg_temp.roll(n, 10, 12);

-- The last 25 customers have never hired.
INSERT INTO customers
SELECT n, pg_temp.person(n), kind,
       CASE WHEN kind = 'corporate' THEN pg_temp.pick(n, 12, 'Arden Build', 'Kestrel Media', 'Norland Foods', 'Pinnacle Legal', 'Tern Energy') END,
       (ARRAY['UK', 'UK', 'UK', 'Ireland', 'Germany', 'France', 'USA', 'Australia'])[1 + pg_temp.favour(n, 13, 8)],
       21 + pg_temp.favour(n, 14, 58), (ARRAY[0, 0, 0, 3, 6, 9])[1 + pg_temp.favour(n, 15, 6)],
       CASE WHEN pg_temp.roll(n, 16, 12) > 0 THEN '07700 900' || lpad(n::text, 3, '0') END,
       pg_temp.roll(n, 17, 28) = 0, date '2022-01-01' + floor(n * 2.76)::int + pg_temp.roll(n, 18, 9)
FROM generate_series(1, 500) AS n,
LATERAL (SELECT pg_temp.pick(n, 11, 'leisure', 'leisure', 'leisure', 'corporate') AS kind) AS drawn;

-- Each vehicle has a slot every 24 days, so its rentals do not overlap.
INSERT INTO rentals
SELECT id, 'RA' || 50000 + id, customer, vehicle, depot,
       CASE WHEN back IS NULL THEN NULL WHEN pg_temp.roll(n, 25, 7) = 0 THEN 1 + pg_temp.roll(n, 26, 7) ELSE depot END,
       day - CASE WHEN channel = 'walk-in' THEN 0 ELSE pg_temp.favour(n, 27, 60) END, day, day + days, back, channel,
       CASE WHEN pg_temp.roll(n, 28, 100) < CASE WHEN day > '2025-08-01' THEN 18 ELSE 2 END THEN 'unpaid'
            WHEN pg_temp.roll(n, 28, 100) > 97 THEN 'disputed' ELSE 'paid' END,
       round(days * daily_rate * (900 + pg_temp.roll(n, 29, 300)) / 1000, 2),
       CASE WHEN pg_temp.roll(n, 30, 5) = 0 THEN round(days * daily_rate * 0.1, 2) ELSE 0 END,
       CASE WHEN back IS NOT NULL THEN days * (25 + pg_temp.roll(n, 31, 110)) + pg_temp.roll(n, 32, 20) END,
       CASE WHEN back IS NOT NULL AND pg_temp.roll(n, 33, 3) > 0 THEN 5 - pg_temp.favour(n, 34, 5) END
FROM (
  SELECT row_number() OVER (ORDER BY day, v.id) AS id, n, v.id AS vehicle, daily_rate, day, days,
         1 + pg_temp.roll(n, 19, least(475, (day - date '2022-01-01' - 70) * 100 / 276)) AS customer,
         CASE WHEN pg_temp.roll(n, 20, 8) = 0 THEN 1 + pg_temp.roll(n, 21, 7) ELSE v.depot_id END AS depot,
         pg_temp.pick(n, 22, 'website', 'website', 'website', 'app', 'app', 'broker', 'broker', 'phone', 'walk-in') AS channel,
         CASE WHEN day + days + late < '2025-10-22' AND NOT (day > '2025-09-25' AND v.id % 13 = 0) THEN day + days + late END AS back
  FROM vehicles AS v, generate_series(0, 38) AS k, LATERAL (SELECT v.id * 100 + k AS n) AS numbered,
  LATERAL (SELECT date '2023-06-01' + k * 24 + v.id * 7 % 24 + pg_temp.roll(n, 35, 4) AS day, 1 + pg_temp.favour(n, 23, 17) AS days,
                  CASE WHEN pg_temp.roll(n, 24, 8) = 0 THEN 1 + pg_temp.favour(n, 36, 4) ELSE 0 END AS late) AS drawn
  WHERE v.id <= 92 AND day > purchased_on AND day < '2025-10-22' AND pg_temp.roll(n, 37, 10) > 1) AS slots;

-- Nobody has taken the last one.
INSERT INTO extras VALUES
  (1, 'Excess Waiver', 'insurance', 60), (2, 'Sat Nav', 'equipment', 25), (3, 'Additional Driver', 'convenience', 35),
  (4, 'Child Seat', 'equipment', 30), (5, 'Breakdown Cover', 'insurance', 20), (6, 'Roof Box', 'equipment', 45),
  (7, 'Snow Chains', 'equipment', 28);
INSERT INTO rental_extras
SELECT r.id, e.id, round(e.list_price * (80 + pg_temp.roll(r.id * 10 + e.id, 39, 41)) / 100, 2)
FROM rentals AS r, extras AS e
WHERE e.id < 7 AND pg_temp.roll(r.id * 10 + e.id, 38, 100) < 26 / e.id;

INSERT INTO damage_reports
SELECT id, 'DR' || 1000 + id, rental, pg_temp.pick(n, 42, 'scratch', 'scratch', 'dent', 'dent', 'windscreen', 'wheel', 'interior'),
       (ARRAY['minor', 'moderate', 'severe'])[1 + grade], liability, cost,
       CASE WHEN liability IN ('hirer', 'third party') THEN round(cost * pg_temp.roll(n, 45, 5) / 4, 2) ELSE 0 END, day,
       CASE WHEN pg_temp.roll(n, 46, 14) > 0 AND day + wait < '2025-10-22' THEN day + wait END
FROM (SELECT row_number() OVER (ORDER BY returned_on, r.id, k) AS id, r.id AS rental, r.id * 3 + k AS n, returned_on AS day
      FROM rentals AS r, generate_series(1, 2) AS k
      WHERE returned_on IS NOT NULL AND pg_temp.roll(r.id, 40, 100) < CASE k WHEN 1 THEN 12 ELSE 2 END) AS found,
LATERAL (SELECT pg_temp.favour(n, 41, 3) AS grade, pg_temp.pick(n, 43, 'hirer', 'hirer', 'hirer', 'third party', 'wear and tear', NULL) AS liability) AS drawn,
LATERAL (SELECT round((60 + pg_temp.roll(n, 44, 24000) / 100.0) * (1 + 3 * grade ^ 2)::int, 2) AS cost,
                1 + 5 * grade + pg_temp.favour(n, 47, 25) AS wait) AS priced;

INSERT INTO services
SELECT row_number() OVER w, 'JB' || 7000 + row_number() OVER w, v.id,
       pg_temp.pick(n, 48, 'routine', 'routine', 'routine', 'tyres', 'brakes', 'battery', 'recall'),
       pg_temp.pick(n, 49, 'AutoCare', 'AutoCare', 'Fleetfix', 'Fleetfix', 'Motorworks', 'Redline'),
       round(55 + pg_temp.favour(n, 50, 70000) / 100.0, 2), 0.5 * (1 + pg_temp.favour(n, 51, 14)), day
FROM vehicles AS v, generate_series(0, 7) AS k, LATERAL (SELECT v.id * 10 + k AS n) AS numbered,
LATERAL (SELECT date '2023-06-01' + k * 115 + pg_temp.roll(n, 52, 110) AS day) AS drawn
WHERE day > purchased_on + 90 AND day < '2025-10-22' AND pg_temp.roll(n, 53, 4) > 0
WINDOW w AS (ORDER BY day, v.id);
