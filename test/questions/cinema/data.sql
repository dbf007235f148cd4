-- A chain of small cinemas, up to 12 March 2026, with the next ten days' programme. All of it is made up.
CREATE SCHEMA cinema;
SET search_path = cinema;
SET timezone = 'Europe/Dublin';

CREATE TABLE cinemas (id int PRIMARY KEY, name text NOT NULL, city text NOT NULL, manager text, opened_on date NOT NULL);
CREATE TABLE screens (
  id int PRIMARY KEY, name text NOT NULL UNIQUE, cinema_id int NOT NULL REFERENCES cinemas, screen_type text NOT NULL,
  seats int NOT NULL, is_accessible boolean NOT NULL);
CREATE TABLE films (
  id int PRIMARY KEY, title text NOT NULL, genre text NOT NULL, certificate text NOT NULL, distributor text,
  director text NOT NULL, language text NOT NULL, runtime int NOT NULL, critic_score int, released_on date NOT NULL);
CREATE TABLE showings (
  id int PRIMARY KEY, code text NOT NULL UNIQUE, film_id int NOT NULL REFERENCES films,
  screen_id int NOT NULL REFERENCES screens, starts_at timestamptz NOT NULL, format text NOT NULL,
  is_subtitled boolean NOT NULL, status text NOT NULL);
CREATE TABLE members (
  id int PRIMARY KEY, name text NOT NULL, plan text NOT NULL, home_cinema_id int REFERENCES cinemas, age int,
  email text, points int NOT NULL, joined_on date NOT NULL, left_on date);
CREATE TABLE ticket_sales (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, showing_id int NOT NULL REFERENCES showings,
  member_id int REFERENCES members, ticket_type text NOT NULL, channel text NOT NULL, promo_code text,
  quantity int NOT NULL, amount numeric NOT NULL, is_test boolean NOT NULL, sold_on date NOT NULL);
CREATE TABLE snacks (id int PRIMARY KEY, name text NOT NULL, category text NOT NULL, price numeric NOT NULL, is_vegan boolean NOT NULL);
CREATE TABLE snack_sales (
  id int PRIMARY KEY, receipt text NOT NULL UNIQUE, snack_id int NOT NULL REFERENCES snacks,
  cinema_id int NOT NULL REFERENCES cinemas, member_id int REFERENCES members, payment_method text NOT NULL,
  quantity int NOT NULL, amount numeric NOT NULL, cost numeric NOT NULL, sold_on date NOT NULL);

-- The last cinema has shown nothing yet.
INSERT INTO cinemas VALUES
  (1, 'Regal', 'Dublin', 'Orla Byrne', '1996-11-08'), (2, 'Docklands', 'Dublin', 'Tomas Keane', '2015-03-20'),
  (3, 'Pavilion', 'Cork', 'Niamh Doyle', '2004-06-11'), (4, 'Claddagh', 'Galway', 'Sean Madden', '2011-10-14'),
  (5, 'Lyric', 'Limerick', 'Aoife Ryan', '2019-05-03'), (6, 'Riverside', 'Cork', 'Declan Shaw', '2022-09-16'),
  (7, 'Tower', 'Waterford', NULL, '2026-03-10');

INSERT INTO screens
SELECT row_number() OVER (ORDER BY c.id, k), c.name || ' ' || k, c.id,
       CASE WHEN k = 1 AND c.id IN (1, 3) THEN 'IMAX' WHEN k = 2 AND c.id IN (1, 2, 4, 7) THEN 'recliner' ELSE 'standard' END,
       70 - 11 * k + pg_temp.roll(c.id * 10 + k, 1, 14), pg_temp.roll(c.id * 10 + k, 2, 4) > 0
FROM cinemas AS c, generate_series(1, (ARRAY[4, 3, 3, 2, 2, 2, 2])[c.id]) AS k;

-- The last three films have no showing.
INSERT INTO films
SELECT n, title, genre,
       CASE genre WHEN 'animation' THEN pg_temp.pick(n, 3, 'G', 'PG') WHEN 'horror' THEN pg_temp.pick(n, 3, '16', '18')
                  ELSE pg_temp.pick(n, 3, 'PG', '12A', '12A', '15A', '15A', '16') END,
       CASE WHEN n % 11 <> 0 THEN pg_temp.pick(n, 4, 'Northlight', 'Meridian', 'Bluebird', 'Atlas') END,
       pg_temp.person(500 + pg_temp.roll(n, 5, 20)),
       CASE WHEN n % 5 = 3 THEN pg_temp.pick(n, 6, 'French', 'Korean', 'Spanish') ELSE 'English' END,
       82 + n * 37 % 89, CASE WHEN n % 9 <> 0 AND n < 38 THEN 35 + n * 23 % 62 END,
       date '2024-11-15' + 7 * floor((n - 1) * 1.87)::int
FROM unnest(ARRAY['Iron Harbour', 'Paper Moons', 'The Quiet Field', 'Hollow Creek', 'Captain Pickle', 'Deep Blue Nothing',
                  'Starfall', 'Wedding Crashpad', 'Salt and Smoke', 'The Lodger', 'Otter Patrol', 'Wild Atlantic',
                  'Redline', 'Uncle Bernard', 'A Winter Letter', 'Nightjar', 'Robot Picnic', 'The Beekeepers',
                  'Cobalt Run', 'Plus Ones', 'Glass Orchard', 'The Cellar Door', 'Dragon School', 'Voices of Aran',
                  'Thunder Road Home', 'Bad Neighbourhood', 'Marguerite', 'Crawlspace', 'Penguin Express', 'Northern Skies',
                  'Starfall 2', 'Office Party', 'The Ferryman', 'Whisper House', 'Moon Mice', 'Inside the Hive',
                  'Velocity', 'Granny Heist', 'Ashes of Eden', 'The Drowned']) WITH ORDINALITY AS listed (title, n),
LATERAL (SELECT (ARRAY['action', 'comedy', 'drama', 'horror', 'animation', 'documentary'])[1 + (n - 1) % 6] AS genre) AS drawn;

INSERT INTO showings
SELECT n, 'SH' || 1000 + n, film, s.id,
       day + pg_temp.pick(n, 7, '11:00', '13:30', '15:45', '17:30', '18:15', '19:30', '20:15', '21:30')::time,
       CASE WHEN film % 6 IN (1, 5) AND pg_temp.roll(n, 8, 5) < 2 THEN '3D' ELSE '2D' END,
       film % 5 = 3 OR pg_temp.roll(n, 9, 12) = 0,
       CASE WHEN day >= '2026-03-12' THEN 'scheduled' WHEN pg_temp.roll(n, 10, 25) = 0 THEN 'cancelled' ELSE 'screened' END
FROM generate_series(1, 892) AS n,
LATERAL (SELECT date '2025-01-01' + (n - 1) / 2 AS day) AS dated,
LATERAL (SELECT greatest(1, (SELECT max(id) FROM films WHERE released_on <= day AND id <= 37) - pg_temp.favour(n, 11, 6)) AS film) AS chosen,
screens AS s
WHERE s.id = 1 + (n * 7 + pg_temp.roll(n, 12, 5)) % 16;

-- Every thirteenth member has bought nothing.
INSERT INTO members
SELECT n, pg_temp.person(n), (ARRAY['classic', 'premium', 'unlimited'])[1 + pg_temp.favour(n, 13, 3)],
       CASE WHEN pg_temp.roll(n, 14, 12) > 0 THEN 1 + pg_temp.roll(n, 15, 6) END,
       CASE WHEN pg_temp.roll(n, 16, 15) > 0 THEN 16 + pg_temp.favour(n, 17, 68) END,
       CASE WHEN pg_temp.roll(n, 18, 8) > 0 THEN 'member' || n || '@example.com' END, n * 613 % 2503, day,
       CASE WHEN pg_temp.roll(n, 19, 6) = 0 THEN day + 1 + pg_temp.roll(n, 20, date '2026-03-11' - day) END
FROM generate_series(1, 260) AS n,
LATERAL (SELECT date '2023-02-01' + floor(n * 4.3)::int + pg_temp.roll(n, 21, 9) AS day) AS dated;

INSERT INTO ticket_sales
SELECT row_number() OVER w, 'TK' || 50000 + row_number() OVER w, s.id,
       (SELECT id FROM members WHERE id = 1 + pg_temp.roll(n, 22, 380) AND id % 13 <> 0 AND day BETWEEN joined_on AND coalesce(left_on, day)),
       kind, channel, promo, quantity,
       round(quantity * (CASE kind WHEN 'adult' THEN 12.5 WHEN 'child' THEN 7.2 WHEN 'student' THEN 9.4 ELSE 8.3 END
                         + CASE format WHEN '3D' THEN 2 ELSE 0 END
                         + CASE screen_type WHEN 'IMAX' THEN 4.5 WHEN 'recliner' THEN 3 ELSE 0 END)
             * CASE WHEN promo IS NULL THEN 1 ELSE 0.8 END, 2),
       pg_temp.roll(n, 23, 70) = 0, day
FROM showings AS s JOIN screens ON screens.id = screen_id,
generate_series(1, pg_temp.roll(s.id, 24, 5 + film_id * 7 % 6)) AS k,
LATERAL (SELECT s.id * 12 + k AS n) AS numbered,
LATERAL (SELECT pg_temp.pick(n, 25, 'adult', 'adult', 'adult', 'student', 'senior', CASE WHEN film_id % 6 = 4 THEN 'adult' ELSE 'child' END) AS kind,
                pg_temp.pick(n, 26, 'website', 'website', 'app', 'app', 'kiosk', 'counter', 'counter') AS channel,
                CASE WHEN pg_temp.roll(n, 27, 7) = 0 THEN pg_temp.pick(n, 28, 'WELCOME', 'POP20', 'FILMFAN') END AS promo,
                1 + pg_temp.favour(n, 29, 7) AS quantity) AS drawn,
LATERAL (SELECT starts_at::date - CASE WHEN channel IN ('website', 'app') THEN pg_temp.favour(n, 30, 15) ELSE 0 END AS day) AS dated
WHERE status <> 'cancelled' AND day < '2026-03-12'
WINDOW w AS (ORDER BY day, n);

-- Nobody has bought the last one.
INSERT INTO snacks VALUES
  (1, 'Salted Popcorn', 'popcorn', 5.5, true), (2, 'Cola', 'soft drinks', 3.8, true), (3, 'Caramel Popcorn', 'popcorn', 6.2, false),
  (4, 'Nachos', 'hot food', 6.9, false), (5, 'Wine Gums', 'sweets', 3.2, false), (6, 'Lemonade', 'soft drinks', 3.6, true),
  (7, 'Hot Dog', 'hot food', 7.4, false), (8, 'Lager', 'alcohol', 6.5, true), (9, 'Chocolate Buttons', 'sweets', 3.9, false),
  (10, 'Still Water', 'soft drinks', 2.4, true), (11, 'Prosecco', 'alcohol', 8.5, true), (12, 'Liquorice', 'sweets', 2.9, true);

INSERT INTO snack_sales
SELECT n, 'RC' || 80000 + n, s.id, 1 + CASE WHEN s.category = 'alcohol' THEN pg_temp.roll(n, 31, 4) ELSE pg_temp.roll(n, 31, 6) END,
       (SELECT id FROM members WHERE id = 1 + pg_temp.roll(n, 32, 520) AND id % 13 <> 0 AND day BETWEEN joined_on AND coalesce(left_on, day)),
       pg_temp.pick(n, 33, 'card', 'card', 'card', 'cash', 'voucher'), quantity, quantity * price,
       round(quantity * price * (18 + s.id * 7 % 30) / 100, 2), day
FROM generate_series(1, 1500) AS n,
LATERAL (SELECT date '2025-01-01' + floor(435 * ((n - 1) / 1500.0) ^ 0.93)::int AS day, 1 + pg_temp.favour(n, 34, 4) AS quantity) AS drawn,
snacks AS s
WHERE s.id = 1 + pg_temp.favour(n, 35, 11);

RESET timezone;
