-- What each data.sql draws its values with. A draw depends only on the row's number and the salt.

-- A whole number from 0 to sides - 1.
CREATE FUNCTION pg_temp.roll(n bigint, salt integer, sides integer) RETURNS integer
  LANGUAGE sql IMMUTABLE
  RETURN ((hashint8extended(n, salt) & 2147483647) % sides)::integer;

-- The same, with low numbers more likely.
CREATE FUNCTION pg_temp.favour(n bigint, salt integer, sides integer) RETURNS integer
  LANGUAGE sql IMMUTABLE
  RETURN least(pg_temp.roll(n, salt, sides), pg_temp.roll(n, salt + 1000, sides));

CREATE FUNCTION pg_temp.pick(n bigint, salt integer, VARIADIC choices text[]) RETURNS text
  LANGUAGE sql IMMUTABLE
  RETURN choices[1 + pg_temp.roll(n, salt, cardinality(choices))];

-- A different name for each number below 667.
CREATE FUNCTION pg_temp.person(n integer) RETURNS text
  LANGUAGE sql IMMUTABLE
  RETURN (ARRAY['Amara', 'Bruno', 'Celia', 'Dmitri', 'Elif', 'Farid', 'Greta', 'Hugo', 'Imani',
                'Jonas', 'Keiko', 'Lucas', 'Mirela', 'Nadia', 'Omar', 'Priya', 'Quentin', 'Rosa',
                'Stefan', 'Talia', 'Umar', 'Vera', 'Zoë'])[1 + n % 23] || ' ' ||
         (ARRAY['Abara', 'Bianchi', 'Costa', 'Duarte', 'Eriksen', 'Fontaine', 'Gallo', 'Haddad',
                'Ibarra', 'Jovanovic', 'Kaplan', 'Larsen', 'Moreau', 'Novak', 'Okafor', 'Petrov',
                'Quiroga', 'Rahman', 'Sato', 'Tanaka', 'Ueda', 'Vargas', 'Weiss', 'Xu', 'Yilmaz',
                'Zielinski', 'O''Dowd', 'Mbeki', 'Nguyen'])[1 + n % 29];
