-- A group of six hotels, up to 17 September 2025. All of it is made up.
CREATE SCHEMA hotel;
SET search_path = hotel;

CREATE TABLE hotels (
  id int PRIMARY KEY, name text NOT NULL, city text NOT NULL, stars int NOT NULL, opened_on date NOT NULL);
CREATE TABLE rooms (
  id int PRIMARY KEY, code text NOT NULL UNIQUE, hotel_id int NOT NULL REFERENCES hotels,
  room_type text NOT NULL, floor int NOT NULL, size int NOT NULL, rack_rate numeric NOT NULL);
CREATE TABLE amenities (id int PRIMARY KEY, name text NOT NULL);
CREATE TABLE room_amenities (
  room_id int REFERENCES rooms, amenity_id int REFERENCES amenities, PRIMARY KEY (room_id, amenity_id));
CREATE TABLE guests (
  id int PRIMARY KEY, name text NOT NULL, country text NOT NULL, tier text NOT NULL, age int NOT NULL,
  email text, points int NOT NULL, referrer_id int REFERENCES guests, joined_on date NOT NULL);
CREATE TABLE bookings (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, guest_id int NOT NULL REFERENCES guests,
  room_id int NOT NULL REFERENCES rooms, booked_on date NOT NULL, check_in date NOT NULL, cancelled_on date,
  status text NOT NULL, channel text NOT NULL, nights int NOT NULL, amount numeric NOT NULL,
  commission numeric NOT NULL, score int);
CREATE TABLE charges (
  id int PRIMARY KEY, booking_id int NOT NULL REFERENCES bookings, category text NOT NULL,
  price numeric NOT NULL, posted_on date NOT NULL);

INSERT INTO hotels VALUES
  (1, 'Miramar', 'Lisbon', 5, '2009-04-01'), (2, 'Alfama House', 'Lisbon', 3, '2017-06-15'),
  (3, 'Ribeira Lodge', 'Porto', 4, '2012-03-10'), (4, 'Belvedere', 'Porto', 5, '2020-09-01'),
  (5, 'Dunas', 'Faro', 4, '2015-05-20'), (6, 'Quinta Verde', 'Sintra', 3, '2021-02-12');

-- The last four rooms have never been booked.
INSERT INTO rooms
SELECT n, 'R' || 100 + n, 1 + n % 6, (ARRAY['standard', 'superior', 'deluxe', 'suite'])[1 + grade],
       1 + pg_temp.roll(n, 2, 5), 18 + 12 * grade + pg_temp.roll(n, 3, 14),
       80 + 75 * grade + n * 37 % 73
FROM generate_series(1, 64) AS n, LATERAL (SELECT pg_temp.favour(n, 1, 5) % 4 AS grade) AS drawn;

-- No room has the last one.
INSERT INTO amenities VALUES
  (1, 'Balcony'), (2, 'Bathtub'), (3, 'Sea View'), (4, 'Kitchenette'), (5, 'Fireplace'), (6, 'Piano');
INSERT INTO room_amenities
SELECT r, a FROM generate_series(1, 64) AS r, generate_series(1, 5) AS a
WHERE pg_temp.roll(r * 10 + a, 4, 100) < 66 - 10 * a;

-- The last 30 guests have no booking.
INSERT INTO guests
SELECT n, pg_temp.person(n),
       (ARRAY['Portugal', 'Spain', 'Germany', 'France', 'Brazil', 'Ireland', 'Japan'])[1 + pg_temp.favour(n, 5, 7)],
       (ARRAY['bronze', 'silver', 'gold', 'platinum'])[1 + pg_temp.favour(n, 6, 4)], 19 + pg_temp.roll(n, 7, 62),
       CASE WHEN pg_temp.roll(n, 8, 10) > 0 THEN 'guest' || n || '@example.com' END, n * 7919 % 20011,
       CASE WHEN n > 20 AND pg_temp.roll(n, 9, 4) = 0 THEN 1 + pg_temp.favour(n, 10, 20) END,
       date '2022-01-01' + floor(n * 3.6)::int + pg_temp.roll(n, 11, 40)
FROM generate_series(1, 360) AS n;

INSERT INTO bookings
SELECT n, 'BK' || 20000 + n, guest, rooms.id, day - notice, day,
       CASE WHEN status = 'cancelled' THEN day - pg_temp.roll(n, 12, notice + 1) END, status, channel, nights, amount,
       round(amount * CASE channel WHEN 'Expedia' THEN 0.18 WHEN 'agency' THEN 0.1 ELSE 0 END, 2),
       CASE WHEN status = 'completed' AND pg_temp.roll(n, 13, 3) > 0 THEN 10 - pg_temp.favour(n, 14, 8) END
FROM generate_series(1, 2600) AS n,
LATERAL (SELECT date '2023-01-01' + floor(989 * (n / 2600.0) ^ 0.85)::int AS day,
                pg_temp.favour(n, 15, 90) AS notice, 1 + pg_temp.favour(n, 16, 10) AS nights,
                pg_temp.pick(n, 17, 'website', 'website', 'website', 'Expedia', 'Expedia', 'phone', 'agency') AS channel,
                CASE WHEN pg_temp.roll(n, 18, 100) < 80 THEN 'completed'
                     WHEN pg_temp.roll(n, 18, 100) < 95 THEN 'cancelled' ELSE 'no-show' END AS status) AS drawn,
LATERAL (SELECT 1 + pg_temp.roll(n, 19, least(330, (day - date '2022-01-01' - 135) * 10 / 36)) AS guest) AS who,
rooms,
LATERAL (SELECT CASE WHEN status = 'completed'
                     THEN round(nights * rack_rate * (700 + pg_temp.roll(n, 20, 350)) / 1000, 2)
                     ELSE 0 END AS amount) AS billed
WHERE rooms.id = 1 + pg_temp.roll(n, 21, 60);

INSERT INTO charges
SELECT row_number() OVER (ORDER BY b.id, k), b.id,
       pg_temp.pick(b.id * 4 + k, 23, 'restaurant', 'restaurant', 'restaurant', 'bar', 'bar', 'spa', 'parking', 'laundry'),
       round(6 + pg_temp.favour(b.id * 4 + k, 24, 22000) / 100.0, 2),
       least(check_in + pg_temp.roll(b.id * 4 + k, 25, nights), date '2025-09-16')
FROM bookings AS b, generate_series(1, pg_temp.roll(b.id, 22, 4)) AS k
WHERE status = 'completed';
