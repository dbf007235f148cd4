-- Makes database "sidecar" as like the remote one, :'database', as this machine allows.
SELECT CASE
  WHEN d ->> 'datlocprovider' = 'i' THEN format('LOCALE_PROVIDER icu ICU_LOCALE %L', locale)
  WHEN d ->> 'datlocprovider' = 'b' AND current_setting('server_version_num')::int >= 170000
    THEN format('LOCALE_PROVIDER builtin BUILTIN_LOCALE %L', locale)
  WHEN d ->> 'datlocprovider' = 'b' THEN format('LOCALE %L', locale)
  ELSE format('LC_COLLATE %L LC_CTYPE %L', d ->> 'datcollate', d ->> 'datctype')
  END AS same,
  format('LOCALE_PROVIDER icu ICU_LOCALE %L', language) AS nearest,
  language ~ '^[a-z]{2,3}(-[A-Z]{2})?$' AS has_language,
  coalesce(locale, d ->> 'datcollate') AS locale,
  d ->> 'encoding' AS encoding_name, d ->> 'timezone' AS timezone, d ->> 'lc_monetary' AS lc_monetary
FROM CAST(:'database' AS jsonb) AS d,
  coalesce(d ->> 'datlocale', d ->> 'daticulocale') AS locale,
  translate(substring(d ->> 'datcollate' FROM '^[^.@]*'), '_', '-') AS language \gset

-- CREATE DATABASE cannot be tried inside a function, so the script sends these errors nowhere.
\set ON_ERROR_STOP off
\set create 'CREATE DATABASE sidecar TEMPLATE template0 ENCODING'
:create :'encoding_name' :same;
\if :ERROR
  \if :has_language
    :create :'encoding_name' :nearest;
  \endif
  \if :ERROR
    :create :'encoding_name' LOCALE 'C.UTF-8';
  \endif
  \if :ERROR
    :create :'encoding_name' LOCALE 'C';
  \endif
  \echo This machine lacks the locale :locale of the remote database, so text that is sorted here may come in another order.
\endif
ALTER DATABASE sidecar SET timezone = :'timezone';
\if :ERROR
  \echo This machine lacks the time zone :timezone of the remote database, so days are those of UTC.
\endif
ALTER DATABASE sidecar SET lc_monetary = :'lc_monetary';
\if :ERROR
  \echo This machine lacks the locale :lc_monetary of the remote database, so columns of type money may not be readable.
\endif
