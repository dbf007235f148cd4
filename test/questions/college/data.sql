-- A college that teaches short courses all year, up to 21 May 2025. All of it is made up.
CREATE SCHEMA college;
SET search_path = college;

CREATE TABLE departments (id int PRIMARY KEY, name text NOT NULL, campus text NOT NULL, budget int NOT NULL);
CREATE TABLE instructors (
  id int PRIMARY KEY, name text NOT NULL, grade text NOT NULL, salary int NOT NULL, hired_on date NOT NULL);
CREATE TABLE courses (
  id int PRIMARY KEY, title text NOT NULL, department_id int NOT NULL REFERENCES departments,
  instructor_id int REFERENCES instructors, level text NOT NULL, credits int NOT NULL);
CREATE TABLE students (
  id int PRIMARY KEY, name text NOT NULL, email text, country text, major text, age int NOT NULL,
  advisor_id int REFERENCES instructors, admitted_on date NOT NULL, graduated_on date);
CREATE TABLE enrollments (
  id int PRIMARY KEY, student_id int NOT NULL REFERENCES students, course_id int NOT NULL REFERENCES courses,
  enrolled_on date NOT NULL, finished_on date, outcome text, mode text NOT NULL, score int, fee int NOT NULL);
CREATE TABLE clubs (id int PRIMARY KEY, name text NOT NULL, category text NOT NULL);
CREATE TABLE club_members (
  student_id int REFERENCES students, club_id int REFERENCES clubs, PRIMARY KEY (student_id, club_id));
CREATE TABLE scholarships (
  id int PRIMARY KEY, student_id int NOT NULL REFERENCES students, fund text NOT NULL, amount int NOT NULL,
  awarded_on date NOT NULL);
CREATE TABLE leases (
  id int PRIMARY KEY, student_id int NOT NULL REFERENCES students, hall text NOT NULL, rent int NOT NULL,
  starts_on date NOT NULL, ends_on date);

INSERT INTO departments VALUES
  (1, 'Computing', 'Harbour', 910000), (2, 'Mathematics', 'Harbour', 540000), (3, 'Humanities', 'Old Town', 470000),
  (4, 'Life Sciences', 'Parkside', 820000), (5, 'Business', 'Old Town', 660000), (6, 'Music', 'Parkside', 150000);
INSERT INTO clubs VALUES
  (1, 'Chess', 'games'), (2, 'Rowing', 'sport'), (3, 'Debating', 'culture'), (4, 'Choir', 'culture'),
  (5, 'Volleyball', 'sport'), (6, 'Fencing', 'sport');

-- The last two teach nothing.
INSERT INTO instructors
SELECT n, pg_temp.person(600 + n), (ARRAY['lecturer', 'professor', 'assistant'])[1 + n % 3],
       48000 + 400 * pg_temp.roll(n, 1, 150), date '2010-01-01' + n * 300 + pg_temp.roll(n, 2, 200)
FROM generate_series(1, 14) AS n;

-- One has no instructor, and nobody has taken the last two.
INSERT INTO courses
SELECT n, title, 1 + (n - 1) % 5, CASE WHEN n <> 17 THEN 1 + pg_temp.roll(n, 3, 12) END,
       CASE WHEN n <= 8 THEN 'introductory' WHEN n <= 16 THEN 'intermediate' ELSE 'advanced' END,
       2 + pg_temp.roll(n, 4, 5)
FROM unnest(ARRAY[
  'Programming', 'Calculus', 'World History', 'Cell Biology', 'Accounting', 'Databases', 'Statistics',
  'Ethics', 'Genetics', 'Marketing', 'Algorithms', 'Linear Algebra', 'Creative Writing', 'Ecology',
  'Law and Society', 'Operating Systems', 'Number Theory', 'Latin', 'Immunology', 'Corporate Finance',
  'Compilers', 'Topology']) WITH ORDINALITY AS listed (title, n);

-- The last 15 have not enrolled yet.
INSERT INTO students
SELECT n, pg_temp.person(n), CASE WHEN pg_temp.roll(n, 5, 12) > 0 THEN 's' || n || '@example.edu' END,
       pg_temp.pick(n, 6, 'Canada', 'Canada', 'Canada', 'Canada', 'Canada', 'India', 'India', 'Brazil', 'Nigeria', 'France', NULL),
       pg_temp.pick(n, 7, 'Engineering', 'Engineering', 'Economics', 'Nursing', 'Philosophy', 'Psychology', NULL),
       18 + pg_temp.favour(n, 8, 25), CASE WHEN pg_temp.roll(n, 9, 10) > 0 THEN 1 + pg_temp.favour(n, 10, 13) END,
       admitted, CASE WHEN pg_temp.roll(n, 11, 4) > 0 AND graduated < '2025-05-21' THEN graduated END
FROM generate_series(1, 360) AS n,
LATERAL (SELECT date '2022-12-30' + n * 12 / 5 + pg_temp.roll(n, 12, 3) AS admitted) AS entry,
LATERAL (SELECT admitted + 500 + pg_temp.roll(n, 13, 200) AS graduated) AS exit;

-- An enrollment has no outcome until it is finished, and a withdrawal has no score.
INSERT INTO enrollments
SELECT row_number() OVER (ORDER BY enrolled, n), s.id, c.id, enrolled, CASE WHEN is_over THEN finished END,
       CASE WHEN NOT is_over THEN NULL WHEN quit THEN 'withdrawn' WHEN score < 50 THEN 'failed' ELSE 'passed' END,
       pg_temp.pick(n, 14, 'classroom', 'classroom', 'classroom', 'online', 'online', 'hybrid'),
       CASE WHEN is_over AND NOT quit THEN score END,
       credits * CASE WHEN country <> 'Canada' THEN 310 ELSE 180 END + pg_temp.roll(n, 15, 60)
FROM students AS s, courses AS c,
LATERAL (SELECT s.id * 100 + c.id AS n) AS numbered,
LATERAL (SELECT admitted_on + pg_temp.favour(n, 16, 380) AS enrolled, pg_temp.roll(n, 17, 11) = 0 AS quit,
                100 - pg_temp.favour(n, 18, 75) AS score) AS drawn,
LATERAL (SELECT enrolled + 30 + pg_temp.roll(n, 19, 90) AS finished) AS ending,
LATERAL (SELECT finished < '2025-05-21' AS is_over) AS state
WHERE s.id <= 345 AND c.id <= 20 AND pg_temp.roll(n, 20, 100) < 52 - 2 * c.id AND enrolled <= '2025-05-21';

INSERT INTO club_members
SELECT s, c FROM generate_series(1, 360) AS s, generate_series(1, 5) AS c
WHERE pg_temp.roll(s * 10 + c, 21, 100) < 28 - 4 * c;

INSERT INTO scholarships
SELECT row_number() OVER (ORDER BY n), id, pg_temp.pick(n, 22, 'Merit', 'Merit', 'Hardship', 'Athletic', 'Alumni'),
       500 + 50 * pg_temp.favour(n, 23, 110), awarded
FROM students, generate_series(0, 2) AS k, LATERAL (SELECT id * 3 + k AS n) AS numbered,
LATERAL (SELECT admitted_on + pg_temp.roll(n, 24, 400) AS awarded) AS drawn
WHERE pg_temp.roll(n, 25, 100) < 18 AND awarded <= '2025-05-21';

INSERT INTO leases
SELECT row_number() OVER (ORDER BY id), id, pg_temp.pick(id, 26, 'Maple', 'Maple', 'Birch', 'Spruce'),
       550 + 10 * pg_temp.roll(id, 27, 45), admitted_on, CASE WHEN ends <= '2025-05-21' THEN ends END
FROM students, LATERAL (SELECT admitted_on + 120 + pg_temp.roll(id, 28, 370) AS ends) AS drawn
WHERE pg_temp.roll(id, 29, 2) = 0;
