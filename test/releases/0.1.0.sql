SET default_transaction_read_only = off;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
CREATE ROLE author;
ALTER ROLE author WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB NOLOGIN NOREPLICATION NOBYPASSRLS;
CREATE ROLE pilot;
ALTER ROLE pilot WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB NOLOGIN NOREPLICATION NOBYPASSRLS;
CREATE ROLE reviewer;
ALTER ROLE reviewer WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB NOLOGIN NOREPLICATION NOBYPASSRLS;
CREATE ROLE stranger;
ALTER ROLE stranger WITH NOSUPERUSER INHERIT NOCREATEROLE NOCREATEDB NOLOGIN NOREPLICATION NOBYPASSRLS;
GRANT pilot TO reviewer GRANTED BY postgres;
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA "Old Port";
ALTER SCHEMA "Old Port" OWNER TO postgres;
CREATE EXTENSION IF NOT EXISTS dst WITH SCHEMA public;
COMMENT ON EXTENSION dst IS 'answers plain questions from governed definitions';
CREATE SCHEMA shop;
ALTER SCHEMA shop OWNER TO postgres;
CREATE TYPE shop.order_status AS ENUM (
    'placed',
    'shipped',
    'delivered',
    'returned'
);
ALTER TYPE shop.order_status OWNER TO postgres;
CREATE FUNCTION "Old Port".levy(integer) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN ($1 * 3);
ALTER FUNCTION "Old Port".levy(integer) OWNER TO postgres;
CREATE FUNCTION public.doubled(integer) RETURNS integer
    LANGUAGE sql IMMUTABLE
    RETURN ($1 * 2);
ALTER FUNCTION public.doubled(integer) OWNER TO postgres;
CREATE FUNCTION public.outcome(question text) RETURNS text
    LANGUAGE sql
    AS $$
  SELECT coalesce(response ->> 'rows', response ->> 'status') FROM CAST(dst_ask(question) AS jsonb) AS response
$$;
ALTER FUNCTION public.outcome(question text) OWNER TO postgres;
CREATE FUNCTION public.project(factor integer DEFAULT 1) RETURNS jsonb
    LANGUAGE sql
    AS $$
  SELECT jsonb_build_object(
    'semantic/entities/stall.yaml', '
      {name: stall, source: {table: public.stall}, fields: [{name: id}],
       dimensions: [{name: name}, {name: town}]}',
    'semantic/entities/sale.yaml', format('
      {name: sale, source: {table: public.sale}, default_time_field: sold_on, freshness: {feed: till},
       fields: [{name: id}, {name: stall_id}, {name: sold_on}, {name: amount}],
       metrics: [{name: takings, agg: sum, expr: sale.amount * %s},
                 {name: largest_sale, agg: max, expr: sale.amount}]}', factor),
    'semantic/relationships/sale__stall.yaml', '
      {left: sale, right: stall, "on": sale.stall_id = stall.id, relationship: many_to_one}',
    'lenses/market/lens.yaml', '
      {name: market, access: {allow: [{group: everyone}]},
       select: {entities: [stall, {name: sale, metrics: [takings]}]}}',
    'lenses/market/certified_answers.yaml', '
      [{question: the first market day, sql: SELECT min(sold_on) FROM public.sale}]',
    'lenses/market/evals/cases.yaml', '[{question: takings, expect: answer}]')
$$;
ALTER FUNCTION public.project(factor integer) OWNER TO postgres;
CREATE FUNCTION public.replay(role text, statement text, OUT result text) RETURNS text
    LANGUAGE plpgsql
    AS $$
BEGIN
  PERFORM set_config('role', role, true), set_config('timezone', 'UTC', true);
  EXECUTE format('SELECT string_agg(line::text, '' '' ORDER BY line::text COLLATE "C") FROM (%s) line', statement)
    INTO result;
  RAISE SQLSTATE 'UNDO0';
EXCEPTION
  WHEN SQLSTATE 'UNDO0' THEN NULL;
  WHEN OTHERS THEN result = SQLSTATE;
END
$$;
ALTER FUNCTION public.replay(role text, statement text, OUT result text) OWNER TO postgres;
CREATE FUNCTION public.served(question text, as_of timestamp with time zone DEFAULT NULL::timestamp with time zone) RETURNS text
    LANGUAGE sql
    AS $$
  SELECT concat_ws(' ', r ->> 'status', r ->> 'lens', r ->> 'source', r ->> 'confidence', r ->> 'rows')
  FROM CAST(dst_ask(question, as_of => as_of) AS jsonb) AS r
$$;
ALTER FUNCTION public.served(question text, as_of timestamp with time zone) OWNER TO postgres;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE "Old Port".berth (
    code text,
    quay text
);
ALTER TABLE "Old Port".berth OWNER TO postgres;
CREATE TABLE "Old Port".ship (
    id integer NOT NULL,
    country text,
    berth text,
    tons integer,
    docked_on date
);
ALTER TABLE "Old Port".ship OWNER TO postgres;
CREATE TABLE public.recorded (
    role text,
    statement text,
    result text
);
ALTER TABLE public.recorded OWNER TO postgres;
CREATE TABLE public.sale (
    id integer NOT NULL,
    stall_id integer NOT NULL,
    sold_on date NOT NULL,
    amount integer NOT NULL
);
ALTER TABLE public.sale OWNER TO postgres;
CREATE TABLE public.stall (
    id integer NOT NULL,
    name text NOT NULL,
    town text NOT NULL
);
ALTER TABLE public.stall OWNER TO postgres;
CREATE VIEW public.town_takings AS
 SELECT answer.town,
    answer.takings
   FROM dst.view_rows('takings by town'::text, NULL::text, NULL::integer) answer(town text, takings bigint);
ALTER TABLE public.town_takings OWNER TO postgres;
COMMENT ON VIEW public.town_takings IS 'takings by town';
CREATE TABLE shop.categories (
    id integer NOT NULL,
    name text NOT NULL
);
ALTER TABLE shop.categories OWNER TO postgres;
CREATE TABLE shop.competitor_prices (
    product_id integer NOT NULL,
    competitor text NOT NULL,
    price numeric(8,2) NOT NULL,
    price_fresh boolean NOT NULL
);
ALTER TABLE shop.competitor_prices OWNER TO postgres;
CREATE TABLE shop.customers (
    id integer NOT NULL,
    name text NOT NULL,
    email text NOT NULL,
    password_hash text NOT NULL,
    company text,
    city text,
    country character(2),
    signed_up_on date NOT NULL,
    is_test boolean NOT NULL
);
ALTER TABLE shop.customers OWNER TO postgres;
CREATE TABLE shop.order_lines (
    order_id integer NOT NULL,
    line_number smallint NOT NULL,
    product_id integer NOT NULL,
    quantity integer NOT NULL,
    unit_price numeric(8,2) NOT NULL
);
ALTER TABLE shop.order_lines OWNER TO postgres;
CREATE TABLE shop.orders (
    id integer NOT NULL,
    customer_id integer,
    ordered_at timestamp with time zone NOT NULL,
    shipped_at timestamp without time zone,
    status shop.order_status NOT NULL,
    channel text NOT NULL,
    ship_country character(2) NOT NULL,
    coupon text,
    shipping_fee numeric(6,2) NOT NULL
);
ALTER TABLE shop.orders OWNER TO postgres;
COMMENT ON COLUMN shop.orders.customer_id IS 'NULL for a guest checkout';
COMMENT ON COLUMN shop.orders.shipped_at IS 'In UTC, as the carrier reports it';
CREATE TABLE shop.product_tags (
    product_id integer NOT NULL,
    tag_id integer NOT NULL
);
ALTER TABLE shop.product_tags OWNER TO postgres;
CREATE TABLE shop.products (
    id integer NOT NULL,
    name text NOT NULL,
    category_id integer,
    list_price numeric(8,2) NOT NULL,
    unit_cost numeric(8,2) NOT NULL,
    weight_kg real
);
ALTER TABLE shop.products OWNER TO postgres;
CREATE TABLE shop.stock_counts (
    counted_on date NOT NULL,
    warehouse_id integer NOT NULL,
    product_id integer NOT NULL,
    units integer NOT NULL
);
ALTER TABLE shop.stock_counts OWNER TO postgres;
COMMENT ON TABLE shop.stock_counts IS 'A full count every Monday';
CREATE TABLE shop.tags (
    id integer NOT NULL,
    name text NOT NULL
);
ALTER TABLE shop.tags OWNER TO postgres;
CREATE TABLE shop.warehouses (
    id integer NOT NULL,
    name text NOT NULL
);
ALTER TABLE shop.warehouses OWNER TO postgres;
COPY "Old Port".berth (code, quay) FROM stdin;
A	North
A	South
B	North
\.
COPY "Old Port".ship (id, country, berth, tons, docked_on) FROM stdin;
1	Germany	A	10	2024-02-10
2	Norway	A	200	2024-02-20
3	Côte d'Ivoire	B	3000	2024-03-05
\.
COPY dst.allowed_function (signature) FROM stdin;
public.doubled(integer)
"Old Port".levy(integer)
\.
COPY dst.routing_word (word, kind, family, lens) FROM stdin;
754383663126771357	name	4257239097616382309	market
-2790734307020066826	name	4257239097616382309	market
3458714963734600325	name	4257239097616382309	market
-1261126998230956871	name	4257239097616382309	market
-9145686598410475159	name	4257239097616382309	market
438638302698838268	name	4257239097616382309	market
3249873903853996165	name	4257239097616382309	market
684338342444640414	name	4257239097616382309	market
626097138334851952	name	4257239097616382309	market
628021283683842752	name	4257239097616382309	market
-4649190416800559974	name	4257239097616382309	market
8995242587029947843	name	4257239097616382309	market
-1306970595198997743	anchor	4257239097616382309	market
-4270347329889690746	name	4257239097616382309	market
7571106081475641113	name	748676229612585445	finance
4860573673504794123	name	748676229612585445	finance
-4612263827012215355	name	748676229612585445	finance
134586582570044177	name	748676229612585445	finance
-7342322477436902906	name	748676229612585445	finance
-1803806992022637946	anchor	748676229612585445	finance
8607088571493550753	name	748676229612585445	finance
-2538427956108094416	name	748676229612585445	finance
-7662520347814642063	name	748676229612585445	finance
-2538188400504429597	name	748676229612585445	finance
2612833759254164800	name	748676229612585445	finance
8513015625768225415	name	748676229612585445	finance
-9209394987262350368	name	748676229612585445	finance
5111693436086309855	name	748676229612585445	finance
-6884818446612772210	name	748676229612585445	finance
-1802927382720258371	name	748676229612585445	finance
4191904165217649523	name	748676229612585445	finance
-4263385553539355601	name	748676229612585445	finance
-1318759093945098381	name	748676229612585445	finance
-5204795685449781081	name	748676229612585445	finance
-4270347329889690746	name	748676229612585445	finance
-6667970719902551480	name	748676229612585445	finance
-6888787176802273681	name	748676229612585445	finance
-2571283630572641753	name	748676229612585445	finance
899054975811705048	name	748676229612585445	finance
5106045244853325298	name	748676229612585445	finance
8093896743940529125	name	748676229612585445	finance
-4650078020647485119	name	748676229612585445	finance
530212819946285437	name	748676229612585445	finance
4611658186774195259	name	748676229612585445	finance
2393894207391642136	name	748676229612585445	finance
-3897981464238363357	name	748676229612585445	finance
604290716149806926	name	748676229612585445	finance
-6556890747741999708	name	748676229612585445	finance
7421125696299215311	name	748676229612585445	finance
4191311355236483681	name	748676229612585445	finance
9003809152812589190	name	748676229612585445	finance
2367970129514590564	name	748676229612585445	finance
2481566453444222579	name	748676229612585445	finance
7379206032121698131	name	748676229612585445	finance
-3759164159607291073	name	748676229612585445	finance
6616623480121223617	name	748676229612585445	finance
7774916592154454519	name	748676229612585445	finance
-5699845485494835302	anchor	748676229612585445	finance
-684965085368298872	name	748676229612585445	finance
4296011466592918460	name	748676229612585445	finance
7248789772835730343	name	748676229612585445	finance
2054240744334218819	name	748676229612585445	finance
859913274118676344	name	748676229612585445	finance
27341663346785099	name	748676229612585445	finance
-8180436784382308496	name	748676229612585445	finance
-8138735739323399305	name	748676229612585445	finance
628021283683842752	name	748676229612585445	finance
7408075777523315324	name	748676229612585445	finance
-8617272038974468053	name	748676229612585445	finance
3249873903853996165	name	748676229612585445	finance
2212717359987808679	name	748676229612585445	finance
2422709341811700782	name	748676229612585445	finance
7895129141816481095	name	748676229612585445	finance
623268094916032724	anchor	748676229612585445	finance
6989298414803580990	name	748676229612585445	finance
-8026175371158911890	name	748676229612585445	finance
3282184561030519534	name	748676229612585445	finance
-317241762580859723	name	748676229612585445	finance
-2443119650703071238	name	748676229612585445	finance
5185925256488137	name	748676229612585445	finance
-4549383371053797274	name	748676229612585445	finance
312668867041707993	anchor	748676229612585445	finance
7067897761789831404	name	748676229612585445	finance
2887671293866317675	name	748676229612585445	finance
-8837380340144979143	name	748676229612585445	finance
8681042154371438693	name	748676229612585445	finance
6520817009263393538	name	748676229612585445	finance
3393610910270210282	name	748676229612585445	finance
-5627843058667511180	name	748676229612585445	finance
-4860345605244897005	name	748676229612585445	finance
8920299756612209461	name	748676229612585445	finance
-4195180554649555617	name	748676229612585445	finance
2900776405502981158	name	748676229612585445	finance
-3372722122503947874	name	748676229612585445	finance
620456643683264872	name	748676229612585445	finance
630012499242154423	name	748676229612585445	finance
-1503812408627632772	name	748676229612585445	finance
-4662450824997283577	name	748676229612585445	finance
8963398325558730460	anchor	748676229612585445	finance
-1680303061717408611	name	748676229612585445	finance
-8618039728541505395	name	748676229612585445	finance
-8609080250102546953	name	3200100846200560852	inventory
9188557619686916277	anchor	3200100846200560852	inventory
7571106081475641113	name	3200100846200560852	inventory
6989298414803580990	name	3200100846200560852	inventory
628032278800124862	name	3200100846200560852	inventory
-8980244488329198656	name	3200100846200560852	inventory
7248789772835730343	name	3200100846200560852	inventory
623268094916032724	anchor	3200100846200560852	inventory
-2543838790760670576	anchor	3200100846200560852	inventory
4981349169778920693	name	3200100846200560852	inventory
-6398883387179021202	anchor	3200100846200560852	inventory
-5808556873153909620	anchor	3200100846200560852	inventory
-7212297141553282289	anchor	3200100846200560852	inventory
5726241444728700929	anchor	3200100846200560852	inventory
-8617272038974468053	name	3200100846200560852	inventory
2212717359987808679	name	3200100846200560852	inventory
630012499242154423	name	3200100846200560852	inventory
6616623480121223617	name	3200100846200560852	inventory
626097138334851952	name	3200100846200560852	inventory
-1002085743259842999	name	3200100846200560852	inventory
5106059538504492041	anchor	3200100846200560852	inventory
2519338695359992228	name	3200100846200560852	inventory
-1776210349671657582	name	3200100846200560852	inventory
859913274118676344	name	3200100846200560852	inventory
-1803806992022637946	anchor	3200100846200560852	inventory
4623497850627369144	name	3200100846200560852	inventory
-4549383371053797274	name	3200100846200560852	inventory
-2722585384150677584	name	3200100846200560852	inventory
-7342322477436902906	name	3200100846200560852	inventory
-622335569831684504	anchor	3200100846200560852	inventory
-3971571805734234257	name	3200100846200560852	inventory
-8702332816276582400	name	3200100846200560852	inventory
4860573673504794123	name	3200100846200560852	inventory
-6700028680729065845	name	3200100846200560852	inventory
-4650078020647485119	name	3200100846200560852	inventory
6266135566914540924	anchor	3200100846200560852	inventory
5106045244853325298	name	3200100846200560852	inventory
4191311355236483681	name	3200100846200560852	inventory
3327197830561133536	name	3200100846200560852	inventory
628021283683842752	name	3200100846200560852	inventory
-591984106315502407	name	3200100846200560852	inventory
2155100267357441295	anchor	3200100846200560852	inventory
-1306970595198997743	name	3200100846200560852	inventory
-3897981464238363357	name	3200100846200560852	inventory
2367970129514590564	name	3200100846200560852	inventory
2900776405502981158	name	3200100846200560852	inventory
134586582570044177	name	3200100846200560852	inventory
730899674924722773	anchor	3200100846200560852	inventory
628046572451291605	anchor	3200100846200560852	inventory
8496232867202759369	name	3200100846200560852	inventory
-5627843058667511180	name	3200100846200560852	inventory
628038875869894128	anchor	3200100846200560852	inventory
-4270347329889690746	name	3200100846200560852	inventory
-8180436784382308496	name	3200100846200560852	inventory
3393610910270210282	name	3200100846200560852	inventory
-8699936992296112293	name	3200100846200560852	inventory
7067897761789831404	name	3200100846200560852	inventory
-3758250460633207351	anchor	7651678478307658602	sales
628021283683842752	name	7651678478307658602	sales
-9121587324215045091	name	7651678478307658602	sales
-7212297141553282289	anchor	7651678478307658602	sales
2403468754648211274	anchor	7651678478307658602	sales
-2432605390598844312	name	7651678478307658602	sales
684338342444640414	name	7651678478307658602	sales
8920299756612209461	name	7651678478307658602	sales
5111693436086309855	name	7651678478307658602	sales
-1318759093945098381	name	7651678478307658602	sales
4191904165217649523	name	7651678478307658602	sales
6267247173170473020	anchor	7651678478307658602	sales
604290716149806926	name	7651678478307658602	sales
-8617272038974468053	name	7651678478307658602	sales
-8180436784382308496	name	7651678478307658602	sales
5106045244853325298	name	7651678478307658602	sales
628046572451291605	name	7651678478307658602	sales
27341663346785099	name	7651678478307658602	sales
626097138334851952	name	7651678478307658602	sales
-7208363088948300231	anchor	7651678478307658602	sales
6616623480121223617	name	7651678478307658602	sales
2887671293866317675	name	7651678478307658602	sales
7421125696299215311	name	7651678478307658602	sales
-8837380340144979143	name	7651678478307658602	sales
-1680303061717408611	name	7651678478307658602	sales
-9221291978247594505	name	7651678478307658602	sales
-317241762580859723	name	7651678478307658602	sales
-3618960183724487004	name	7651678478307658602	sales
4296011466592918460	name	7651678478307658602	sales
-3897981464238363357	name	7651678478307658602	sales
3282184561030519534	name	7651678478307658602	sales
-422254319091334356	name	7651678478307658602	sales
3331993900282443793	name	7651678478307658602	sales
-8026175371158911890	name	7651678478307658602	sales
-439409999022904539	name	7651678478307658602	sales
-6888787176802273681	name	7651678478307658602	sales
5185925256488137	name	7651678478307658602	sales
5106059538504492041	anchor	7651678478307658602	sales
5803927774592936137	name	7651678478307658602	sales
2481566453444222579	name	7651678478307658602	sales
-4287805908441435170	name	7651678478307658602	sales
-8138735739323399305	name	7651678478307658602	sales
-3044768133214418891	name	7651678478307658602	sales
-6556890747741999708	name	7651678478307658602	sales
2367970129514590564	name	7651678478307658602	sales
-2538427956108094416	name	7651678478307658602	sales
-18535151883757977	anchor	7651678478307658602	sales
3701720407854142957	anchor	7651678478307658602	sales
8607088571493550753	name	7651678478307658602	sales
-26962116448142155	name	7651678478307658602	sales
620456643683264872	name	7651678478307658602	sales
742532965847947307	anchor	7651678478307658602	sales
134586582570044177	name	7651678478307658602	sales
-2538188400504429597	name	7651678478307658602	sales
-7217932138646728314	anchor	7651678478307658602	sales
631693652521310592	name	7651678478307658602	sales
312668867041707993	anchor	7651678478307658602	sales
3334851531003596507	anchor	7651678478307658602	sales
17133850017765269	name	7651678478307658602	sales
-4270347329889690746	name	7651678478307658602	sales
-1803806992022637946	anchor	7651678478307658602	sales
6068532990970548387	anchor	7651678478307658602	sales
7571106081475641113	name	7651678478307658602	sales
-3759164159607291073	name	7651678478307658602	sales
2422709341811700782	name	7651678478307658602	sales
-4612263827012215355	name	7651678478307658602	sales
-4650078020647485119	name	7651678478307658602	sales
7774916592154454519	name	7651678478307658602	sales
-8618039728541505395	name	7651678478307658602	sales
3249873903853996165	name	7651678478307658602	sales
2054240744334218819	name	7651678478307658602	sales
6282533164748871564	name	7651678478307658602	sales
1715371536341887001	name	7651678478307658602	sales
-6667970719902551480	name	7651678478307658602	sales
7657617908675568548	name	7651678478307658602	sales
899054975811705048	name	7651678478307658602	sales
6545928361138133566	name	7651678478307658602	sales
-1802927382720258371	name	7651678478307658602	sales
3393610910270210282	name	7651678478307658602	sales
2900776405502981158	name	7651678478307658602	sales
-5204795685449781081	name	7651678478307658602	sales
-4662450824997283577	name	7651678478307658602	sales
-7662520347814642063	name	7651678478307658602	sales
-4195180554649555617	name	7651678478307658602	sales
2212717359987808679	name	7651678478307658602	sales
859913274118676344	name	7651678478307658602	sales
-38876962123497136	name	7651678478307658602	sales
632818452916781220	anchor	7651678478307658602	sales
6257658332262737139	name	7651678478307658602	sales
1311787414694181895	name	7651678478307658602	sales
7895129141816481095	name	7651678478307658602	sales
-6884818446612772210	name	7651678478307658602	sales
-413520898230157408	anchor	7651678478307658602	sales
2262013876447076562	anchor	7651678478307658602	sales
4611658186774195259	name	7651678478307658602	sales
-2443119650703071238	name	7651678478307658602	sales
530212819946285437	name	7651678478307658602	sales
7067897761789831404	name	7651678478307658602	sales
-1503812408627632772	name	7651678478307658602	sales
6520817009263393538	name	7651678478307658602	sales
-1777012993160062387	anchor	7651678478307658602	sales
7408075777523315324	name	7651678478307658602	sales
2612833759254164800	name	7651678478307658602	sales
8681042154371438693	name	7651678478307658602	sales
6829141595499096335	anchor	7651678478307658602	sales
6617085325620240864	anchor	7651678478307658602	sales
359676016385665688	name	7651678478307658602	sales
1875936269717626031	anchor	7651678478307658602	sales
-442859570901512846	name	7651678478307658602	sales
4860573673504794123	name	7651678478307658602	sales
8513015625768225415	name	7651678478307658602	sales
4191311355236483681	name	7651678478307658602	sales
-2571283630572641753	name	7651678478307658602	sales
-7342322477436902906	name	7651678478307658602	sales
-6755449372772390468	anchor	7651678478307658602	sales
630012499242154423	name	7651678478307658602	sales
-9209394987262350368	name	7651678478307658602	sales
5411718394350379800	name	7651678478307658602	sales
8018119539045681208	name	7651678478307658602	sales
7379206032121698131	name	7651678478307658602	sales
8093896743940529125	name	7651678478307658602	sales
9003809152812589190	name	7651678478307658602	sales
7248789772835730343	name	7651678478307658602	sales
4981349169778920693	name	7651678478307658602	sales
5624854204527387492	name	7651678478307658602	sales
-684965085368298872	name	7651678478307658602	sales
6989298414803580990	name	7651678478307658602	sales
620432454427444230	anchor	7651678478307658602	sales
-4860345605244897005	name	7651678478307658602	sales
-3458417399386924917	name	7651678478307658602	sales
2393894207391642136	name	7651678478307658602	sales
2257246394028099791	name	7651678478307658602	sales
-4549383371053797274	name	7651678478307658602	sales
-3372722122503947874	name	7651678478307658602	sales
-5627843058667511180	name	7651678478307658602	sales
-3553982073052022797	anchor	7651678478307658602	sales
623268094916032724	anchor	7651678478307658602	sales
6266135566914540924	anchor	7651678478307658602	sales
-4263385553539355601	name	7651678478307658602	sales
-3299893542858867557	name	5688922594668921548	port
843606417163895828	name	5688922594668921548	port
8607088571493550753	name	5688922594668921548	port
626097138334851952	name	5688922594668921548	port
-2573783653272959430	name	5688922594668921548	port
-8346055157715091546	anchor	5688922594668921548	port
628021283683842752	name	5688922594668921548	port
-3862895402991447851	name	5688922594668921548	port
2566363245356680396	name	5688922594668921548	port
5111693436086309855	name	5688922594668921548	port
6267236178054190910	name	5688922594668921548	port
1142577162515492646	name	5688922594668921548	port
-533863066486211510	name	5688922594668921548	port
2164382075267213701	name	5688922594668921548	port
\.
COPY dst.stored_anchor_vector (model, digest, vector, saved_at) FROM stdin;
a model	\\x00	{0.5}	2026-12-29 21:28:02.256778+00
\.
COPY dst.stored_briefing (name, title, lens, questions, defined_by, id) FROM stdin;
harbour	Harbour	port	{tonnage}	reviewer	fc7037a5-4577-49eb-9deb-6c4fad11db7b
\.
COPY dst.stored_briefing_snapshot (briefing, made_by, made_at, body) FROM stdin;
fc7037a5-4577-49eb-9deb-6c4fad11db7b	reviewer	2026-12-29 21:28:02.720862+00	Harbour - 2026-12-29 21:28 UTC\n\ntonnage\n  Tonnage: 3,210.\n  verified | port | trace 01a2c3b3-fd9f-7b63-8818-368053277e11
\.
COPY dst.stored_case (lens, "position", question, expect, term, reference_sql) FROM stdin;
market	1	takings	answer		
finance	1	return rate			SELECT avg((status = 'returned')::int) FROM shop.orders
finance	2	net revenue			SELECT sum(quantity * unit_price) FROM shop.order_lines\nJOIN shop.orders ON orders.id = order_id WHERE status <> 'returned'
sales	1	revenue in Sweden			SELECT sum(quantity * unit_price) FROM shop.order_lines\nJOIN shop.orders ON orders.id = order_id WHERE ship_country = 'SE'
sales	2	how many business customers are there			SELECT count(company) FROM shop.customers WHERE NOT is_test
sales	3	units sold by channel			SELECT channel, sum(quantity) FROM shop.order_lines\nJOIN shop.orders ON orders.id = order_id GROUP BY channel
sales	4	sales last month	clarify	sales	
sales	5	return rate by country	refuse		
sales	6	conversion rate	refuse		
\.
COPY dst.stored_certified_answer (id, lens, question, sql, slots, sample_bindings, verified_value, status, origin, recorded_by, recorded_at, source, verified_by, created_by, created_at, file_entry, identity, lookup_key, asked_key) FROM stdin;
1	market	the first market day	SELECT min(sold_on) FROM public.sale	\N	\N	\N	active	file	postgres	2026-12-29 21:28:02.23275+00	\N	\N	\N	\N	{"sql": "SELECT min(sold_on) FROM public.sale", "slots": "", "source": "", "status": "active", "question": "the first market day", "created_at": "", "created_by": "", "verified_by": "", "verified_value": "", "sample_bindings": ""}	2211494776866547033	-8995953308648342004	\N
2	market	twice the top stall number	SELECT public.doubled(max(id)) FROM stall	\N	\N	\N	active	insert	postgres	2026-12-29 21:28:02.24797+00	\N	\N	\N	\N	\N	-2926427858201011273	5104266940414039090	\N
3	sales	How many customers came back for a second order?	SELECT count(*) AS repeat_customers\nFROM (SELECT FROM shop.orders WHERE customer_id IS NOT NULL\n      GROUP BY customer_id HAVING count(*) > 1) AS returning_customer	\N	\N	\N	active	file	postgres	2026-12-29 21:28:02.639483+00	\N	\N	\N	\N	{"sql": "SELECT count(*) AS repeat_customers\\nFROM (SELECT FROM shop.orders WHERE customer_id IS NOT NULL\\n      GROUP BY customer_id HAVING count(*) > 1) AS returning_customer", "slots": "", "source": "", "status": "active", "question": "How many customers came back for a second order?", "created_at": "", "created_by": "", "verified_by": "", "verified_value": "", "sample_bindings": ""}	7058506953322750470	2872644692528116099	\N
4	sales	free shipping bill for {span}	SELECT sum(shipping_fee) AS fees_waived FROM shop.orders\nWHERE coupon = 'CLUB_5' AND ordered_at >= {span.start} AND ordered_at < {span.end}	{"span": {"type": "date_range"}}	[{"span": "2000-01-01/2099-12-31"}]	\N	active	file	postgres	2026-12-29 21:28:02.639483+00	\N	\N	\N	\N	{"sql": "SELECT sum(shipping_fee) AS fees_waived FROM shop.orders\\nWHERE coupon = 'CLUB_5' AND ordered_at >= {span.start} AND ordered_at < {span.end}", "slots": "{\\"span\\":{\\"type\\":\\"date_range\\"}}", "source": "", "status": "active", "question": "free shipping bill for {span}", "created_at": "", "created_by": "", "verified_by": "", "verified_value": "", "sample_bindings": "[{\\"span\\":\\"2000-01-01/2099-12-31\\"}]"}	-1867178763699462812	-7735764187263627662	\N
5	port	the heaviest arrival in {span}	SELECT max(tons) FROM ship WHERE docked_on >= {span.start} AND docked_on < {span.end}	{"span": {"type": "date_range"}}	[{"span": "2024"}]	\N	active	file	author	2026-12-29 21:28:02.704379+00	\N	\N	\N	\N	{"sql": "SELECT max(tons) FROM ship WHERE docked_on >= {span.start} AND docked_on < {span.end}", "slots": "{\\"span\\":{\\"type\\":\\"date_range\\"}}", "source": "", "status": "active", "question": "the heaviest arrival in {span}", "created_at": "", "created_by": "", "verified_by": "", "verified_value": "", "sample_bindings": "[{\\"span\\":\\"2024\\"}]"}	3550530693702709638	-8862678090685766137	\N
6	port	dues from 2024-02-01 to 2024-02-29	SELECT sum(levy(ship.tons)) AS dues\nFROM "Old Port".ship\nWHERE ship.docked_on >= DATE '2024-02-01' AND ship.docked_on < DATE '2024-03-01'	\N	\N	\N	active	insert	reviewer	2026-12-29 21:28:02.716591+00	\N	\N	\N	\N	\N	-6615280256854279766	-4417051917439414946	-5569434226198188941
\.
COPY dst.stored_dictionary (lens, entity, member, n_values, complete, source, same_for_all, read_schemas, read_tables, read_columns, probed_at) FROM stdin;
market	stall	name	3	t	SELECT stall.name\nFROM public.stall	t	{public}	{stall}	{name}	2026-12-29 21:28:02.687124+00
market	stall	town	2	t	SELECT stall.town\nFROM public.stall	t	{public}	{stall}	{town}	2026-12-29 21:28:02.68728+00
port	ship	berth	2	t	SELECT ship.berth\nFROM "Old Port".ship	t	{"Old Port"}	{ship}	{berth}	2026-12-29 21:28:02.711739+00
port	ship	country	3	t	SELECT ship.country\nFROM "Old Port".ship	t	{"Old Port"}	{ship}	{country}	2026-12-29 21:28:02.711953+00
port	berth	code	2	t	SELECT berth.code\nFROM "Old Port".berth	t	{"Old Port"}	{berth}	{code}	2026-12-29 21:28:02.712458+00
port	berth	quay	2	t	SELECT berth.quay\nFROM "Old Port".berth	t	{"Old Port"}	{berth}	{quay}	2026-12-29 21:28:02.712594+00
\.
COPY dst.stored_feed (name, state, reported_at, dated_at, assessed_at, earlier_good_at, loader_pid, loading_since) FROM stdin;
till	{"last_run": {"at": "2026-12-29T21:28:02.234315+00:00", "status": "ok"}, "generated_at": "2026-12-29T21:28:02.234068+00:00"}	2026-12-29 21:28:02.234832+00	2026-12-29 21:28:02.234832+00	\N	\N	\N	\N
price_scan	{"generated_at": "2026-12-29T21:28:02.693108+00:00"}	2026-12-29 21:28:02.693931+00	2026-12-29 21:28:02.693931+00	\N	\N	\N	\N
\.
COPY dst.stored_feed_grant (feed, grantee) FROM stdin;
till	pg_monitor
\.
COPY dst.stored_feed_key (feed, key, succeeded_at) FROM stdin;
till	opening day	2026-12-29 21:28:02.234914+00
\.
COPY dst.stored_flag (trace_id, flagged_at, note) FROM stdin;
01a2c3b3-fbc8-7d89-83a2-801a09aa7015	2026-12-29 21:28:02.251838+00	Looks low.
01a2c3b3-fd9e-77be-a1fb-27316df5ee56	2026-12-29 21:28:02.719161+00	Where is Peru?
\.
COPY dst.stored_lens (name, version, display_name, description, owner, timezone, allow_everyone, allow_roles, applied_at, applied_by, compiled, files) FROM stdin;
market	2	market			UTC	t	{}	2026-12-29 21:28:02.257103+00	postgres	dst lens 1;market;market;;;2;UTC;public, pg_temp;lenses/market/lens.yaml;0;2;stall;0;;;semantic/entities/stall.yaml;public;stall;0;;3;id;0;;2;;1;0;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;0;.name;0;name;0;;1;0;1;0;0;0;0;town;0;;2;;1;0;.town;0;town;0;;1;0;1;0;0;0;0;0;1;0;1;1;0;0;3;id;integer;name;text;town;text;0;;0;0;0;sale;0;;;semantic/entities/sale.yaml;public;sale;0;;4;id;0;;2;;1;1;.id;0;id;1;;0;0;1;1;0;0;0;stall_id;0;;2;;1;1;.stall_id;0;stall_id;1;;0;0;1;0;0;0;0;sold_on;0;;2;;1;1;.sold_on;0;sold_on;4;;0;0;1;0;0;0;0;amount;0;;2;;1;1;.amount;0;amount;1;;0;0;1;0;0;0;0;2;takings;;0;;1;0;0;1;2;;1;1;.amount * 1;0;0;0;0;0;0;0;0;;0;largest_sale;;0;;0;0;5;1;2;;1;1;.amount;0;0;0;0;0;0;0;0;;0;1;0;1;0;1;2;0;4;amount;integer;id;integer;sold_on;date;stall_id;integer;0;;0;1;till;;1e+06;;0;0;1;1;0;3;;1;1;.stall_id = ;1;0;.id;0;0;1;0;;0;semantic/relationships/sale__stall.yaml;0;0;1;stall_id;1;id;0;0;0;0;0;0;0;0;0;unverified;block;0;200;1;0;0;;0;	{"lenses/market/lens.yaml": "\\n      {name: market, access: {allow: [{group: everyone}]},\\n       select: {entities: [stall, {name: sale, metrics: [takings]}]}}", "semantic/entities/sale.yaml": "\\n      {name: sale, source: {table: public.sale}, default_time_field: sold_on, freshness: {feed: till, max_hours: 1000000},\\n       fields: [{name: id}, {name: stall_id}, {name: sold_on}, {name: amount}],\\n       metrics: [{name: takings, agg: sum, expr: sale.amount * 1},\\n                 {name: largest_sale, agg: max, expr: sale.amount}]}", "semantic/entities/stall.yaml": "\\n      {name: stall, source: {table: public.stall}, fields: [{name: id}],\\n       dimensions: [{name: name}, {name: town}]}", "lenses/market/evals/cases.yaml": "[{question: takings, expect: answer}]", "lenses/market/certified_answers.yaml": "\\n      [{question: the first market day, sql: SELECT min(sold_on) FROM public.sale}]", "semantic/relationships/sale__stall.yaml": "\\n      {left: sale, right: stall, \\"on\\": sale.stall_id = stall.id, relationship: many_to_one}"}
finance	1	finance	Returns, refunds and profit.		Europe/Helsinki	f	{}	2026-12-29 21:28:02.639483+00	postgres	dst lens 1;finance;finance;Returns, refunds and profit.;;1;Europe/Helsinki;public, pg_temp;lenses/finance/lens.yaml;0;4;orders;1;purchase;;one row for each checkout;semantic/entities/orders.yaml;shop;orders;0;;9;id;0;;2;;1;0;.id;0;id;1;;0;0;1;1;0;0;0;customer_id;0;NULL for a guest checkout;2;;1;0;.customer_id;0;customer_id;1;;0;0;0;1;0;0;0;ordered_at;1;order date;;2;;1;0;.ordered_at;0;ordered_at;6;;0;0;1;1;0;0;0;shipped_at;1;shipping date;In UTC, as the carrier reports it;2;;1;0;.shipped_at;0;shipped_at;5;UTC;0;0;0;0;0;0;0;status;0;;2;;1;0;.status;0;status;0;;1;0;1;0;0;1;4;placed;shipped;delivered;returned;channel;0;;2;;1;0;.channel;0;channel;0;;1;0;1;0;0;0;0;ship_country;2;country;destination;Where the parcel went, as an ISO 3166 code.;2;;1;0;.ship_country;0;ship_country;0;;1;0;1;0;0;0;0;coupon;0;;2;;1;0;.coupon;0;coupon;0;;1;0;0;0;0;0;0;shipping_fee;0;;2;;1;0;.shipping_fee;0;shipping_fee;2;;0;0;1;0;0;0;0;6;order_count;;0;;1;0;1;0;0;0;0;0;0;0;0;;0;shipments;;0;Orders that have left the warehouse, dated by when they left.;1;0;1;1;2;;1;0;.shipped_at;0;0;0;0;0;1;3;0;0;;0;buyers;;1;active customers;;1;0;2;1;2;;1;0;.customer_id;0;0;0;0;0;0;0;0;;0;shipping_income;;0;;1;0;0;1;2;;1;0;.shipping_fee;0;0;0;0;0;0;0;1;EUR;0;return_count;;0;;1;0;1;0;0;1;2;;1;0;.status = 'returned';0;0;0;0;0;0;;0;return_rate;;0;;1;1;1;0;0;0;2;4;0;0;0;0;2;;2;1;0;1;0;1;2;0;9;channel;text;coupon;text;customer_id;integer;id;integer;ordered_at;timestamp with time zone;ship_country;character(2);shipped_at;timestamp without time zone;shipping_fee;numeric(6,2);status;shop.order_status;0;;0;0;0;order_lines;1;line item;;one row for each product in an order;semantic/entities/order_lines.yaml;shop;order_lines;0;;5;order_id;0;;2;;1;1;.order_id;0;order_id;1;;0;0;1;1;0;0;0;line_number;0;;2;;1;1;.line_number;0;line_number;1;;0;0;1;0;0;0;0;product_id;0;;2;;1;1;.product_id;0;product_id;1;;0;0;1;1;0;0;0;quantity;0;;2;;1;1;.quantity;0;quantity;1;;0;0;1;0;0;0;0;unit_price;0;;2;;1;1;.unit_price;0;unit_price;2;;0;0;1;0;0;0;0;7;revenue;;3;turnover;spend;spent;What customers paid for goods, after coupons and before returns and shipping.;1;0;0;1;3;;1;1;.quantity * ;1;1;.unit_price;0;0;0;0;0;0;0;1;EUR;1;units_sold;;1;best selling;;1;0;0;1;2;;1;1;.quantity;0;0;0;0;0;0;0;0;;1;baskets;;0;;1;0;2;1;2;;1;1;.order_id;0;0;0;0;0;0;0;0;;0;average_order_value;;1;AOV;;1;1;1;0;0;0;2;0;2;0;0;0;1;EUR;0;refunds;;0;;1;0;0;1;3;;1;1;.quantity * ;1;1;.unit_price;0;0;1;2;;1;0;.status = 'returned';0;0;0;0;0;1;EUR;0;net_revenue;;0;Revenue less refunds.;1;2;1;0;0;0;2;0;4;3;; - coalesce(;, 0);0;0;1;EUR;0;gross_profit;;0;;1;0;0;1;4;;1;1;.quantity * (;1;1;.unit_price - ;1;2;.unit_cost);0;0;0;0;0;0;0;1;EUR;1;2;0;1;0;0;0;5;line_number;smallint;order_id;integer;product_id;integer;quantity;integer;unit_price;numeric(8,2);0;;0;0;0;products;1;item;;;semantic/entities/products.yaml;shop;products;0;;7;id;0;;2;;1;2;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;2;.name;0;name;0;;1;0;1;0;0;0;0;category_id;0;;2;;1;2;.category_id;0;category_id;1;;0;0;0;0;0;0;0;list_price;1;price;;2;;1;2;.list_price;0;list_price;2;;0;0;1;0;0;0;0;unit_cost;0;;2;;1;2;.unit_cost;0;unit_cost;2;;0;0;1;0;0;0;0;weight_kg;1;weight;;2;;1;2;.weight_kg;0;weight_kg;2;;0;0;0;0;0;0;0;price_band;0;;3;CASE WHEN ;1;2;.list_price < 50 THEN 'budget' WHEN ;1;2;.list_price < 200 THEN 'standard' ELSE 'premium' END;0;;0;;1;0;0;0;0;0;0;0;1;0;1;1;0;0;6;category_id;integer;id;integer;list_price;numeric(8,2);name;text;unit_cost;numeric(8,2);weight_kg;real;0;;0;0;0;categories;0;;;semantic/entities/categories.yaml;shop;categories;0;;2;id;0;;2;;1;3;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;3;.name;0;name;0;;1;0;1;0;3;apparel;Clothing;rucksack;Backpacks;shoe;Footwear;0;0;0;1;0;1;1;0;0;2;id;integer;name;text;0;;0;0;0;3;1;0;3;;1;1;.order_id = ;1;0;.id;0;0;1;0;;0;semantic/relationships/order_lines__orders.yaml;0;0;1;order_id;1;id;1;2;3;;1;1;.product_id = ;1;2;.id;0;0;1;0;;3;bought;ordered;sold;semantic/relationships/order_lines__products.yaml;0;0;1;product_id;1;id;2;3;3;;1;2;.category_id = ;1;3;.id;0;0;1;0;;0;semantic/relationships/products__categories.yaml;0;0;1;category_id;1;id;2;category names;0;;What people call the categories.;1;3;1;1;0;0;0;0;0;0;0;semantic/definitions/category_names.md;export;1;abroad;An order that is shipped outside Finland.;The destination decides, not where the customer lives.;1;0;0;0;1;2;;1;0;.ship_country <> 'FI';0;0;0;0;0;0;semantic/definitions/export.md;0;0;0;2;return rate by country;gross profit by category last year;0;0;0;0;unverified;block;0;200;1;0;0;;0;	{"lenses/finance/lens.yaml": "name: finance\\ndescription: Returns, refunds and profit.\\ntimezone: Europe/Helsinki\\nselect:\\n  entities:\\n    - orders\\n    - order_lines\\n    - products\\n    - categories\\n  definitions: [export, category names]\\n# With no `access`, only the extension's owner and superusers may ask. To let a role in:\\n# access: {allow: [{group: accountants}]}\\n", "lenses/finance/queries.yaml": "use_when:\\n  - return rate by country\\n  - gross profit by category last year\\n", "semantic/entities/orders.yaml": "name: orders\\naliases: [purchase]\\ngrain: one row for each checkout\\nsource: {table: shop.orders}\\nprimary_key: id\\ndefault_time_field: ordered_at\\nfields:\\n  - {name: id}\\n  - {name: customer_id}\\n  - {name: ordered_at, aliases: [order date]}\\n  - {name: shipped_at, aliases: [shipping date], timezone: UTC}\\n  - {name: status}\\n  - {name: channel}\\n  - {name: ship_country}\\n  - {name: coupon}\\n  - {name: shipping_fee}\\ndimensions:\\n  - {name: status}\\n  - {name: channel}\\n  - {name: coupon}\\n  - name: ship_country\\n    aliases: [country, destination]\\n    description: Where the parcel went, as an ISO 3166 code.\\nmetrics:\\n  - {name: order_count, agg: count}\\n  - name: shipments\\n    description: Orders that have left the warehouse, dated by when they left.\\n    agg: count\\n    expr: orders.shipped_at\\n    agg_time_field: shipped_at\\n  - name: buyers\\n    aliases: [active customers]\\n    agg: count_distinct\\n    expr: orders.customer_id\\n  - name: shipping_income\\n    agg: sum\\n    expr: orders.shipping_fee\\n    format: currency\\n    currency: EUR\\n  - {name: return_count, agg: count, filters: \\"orders.status = 'returned'\\"}\\n  - name: return_rate\\n    type: ratio\\n    numerator: return_count\\n    denominator: order_count\\n    format: percent\\n    better: lower\\n", "semantic/definitions/export.md": "---\\nterm: export\\naliases: [abroad]\\nsummary: An order that is shipped outside Finland.\\nabout: orders\\nsql: orders.ship_country <> 'FI'\\n---\\nThe destination decides, not where the customer lives.\\n", "lenses/finance/evals/cases.yaml": "- question: return rate\\n  reference_sql: SELECT avg((status = 'returned')::int) FROM shop.orders\\n- question: net revenue\\n  reference_sql: |\\n    SELECT sum(quantity * unit_price) FROM shop.order_lines\\n    JOIN shop.orders ON orders.id = order_id WHERE status <> 'returned'\\n", "semantic/entities/products.yaml": "name: products\\naliases: [item]\\nsource: {table: shop.products}\\nprimary_key: id\\nfields:\\n  - {name: id}\\n  - {name: name}\\n  - {name: category_id}\\n  - {name: list_price, aliases: [price]}\\n  - {name: unit_cost}\\n  - {name: weight_kg, aliases: [weight]}\\ndimensions:\\n  - {name: name}\\n  - name: price_band\\n    expr: >-\\n      CASE WHEN products.list_price < 50 THEN 'budget'\\n      WHEN products.list_price < 200 THEN 'standard' ELSE 'premium' END\\n", "semantic/entities/categories.yaml": "name: categories\\nsource: {table: shop.categories}\\nprimary_key: id\\nfields: [{name: id}, {name: name}]\\ndimensions: [{name: name}]\\n", "semantic/entities/order_lines.yaml": "name: order_lines\\naliases: [line item]\\ngrain: one row for each product in an order\\nsource: {table: shop.order_lines}\\nprimary_key: [order_id, line_number]\\nfields:\\n  - {name: order_id}\\n  - {name: line_number}\\n  - {name: product_id}\\n  - {name: quantity}\\n  - {name: unit_price}\\nmetrics:\\n  - name: revenue\\n    aliases: [turnover, spend, spent]\\n    description: What customers paid for goods, after coupons and before returns and shipping.\\n    agg: sum\\n    expr: order_lines.quantity * order_lines.unit_price\\n    format: currency\\n    currency: EUR\\n    better: higher\\n  - name: units_sold\\n    aliases: [best selling]\\n    agg: sum\\n    expr: order_lines.quantity\\n    better: higher\\n  - {name: baskets, agg: count_distinct, expr: order_lines.order_id}\\n  - name: average_order_value\\n    aliases: [AOV]\\n    type: ratio\\n    numerator: revenue\\n    denominator: baskets\\n    format: currency\\n    currency: EUR\\n  - name: refunds\\n    agg: sum\\n    expr: order_lines.quantity * order_lines.unit_price\\n    filters: \\"orders.status = 'returned'\\"\\n    format: currency\\n    currency: EUR\\n  - name: net_revenue\\n    description: Revenue less refunds.\\n    type: derived\\n    expr: \\"{revenue} - coalesce({refunds}, 0)\\"\\n    format: currency\\n    currency: EUR\\n  - name: gross_profit\\n    agg: sum\\n    expr: order_lines.quantity * (order_lines.unit_price - products.unit_cost)\\n    format: currency\\n    currency: EUR\\n    better: higher\\n", "semantic/definitions/category_names.md": "---\\nterm: category names\\nabout: categories.name\\nvalue_aliases: {shoe: Footwear, apparel: Clothing, rucksack: Backpacks}\\n---\\nWhat people call the categories.\\n", "semantic/relationships/order_lines__orders.yaml": "left: order_lines\\nright: orders\\non: order_lines.order_id = orders.id\\nrelationship: many_to_one\\n", "semantic/relationships/products__categories.yaml": "left: products\\nright: categories\\non: products.category_id = categories.id\\nrelationship: many_to_one\\n", "semantic/relationships/order_lines__products.yaml": "left: order_lines\\nright: products\\non: order_lines.product_id = products.id\\nrelationship: many_to_one\\nverbs: [bought, ordered, sold]\\n"}
inventory	1	inventory	What is in the warehouses, and what competitors charge for it.		Europe/Helsinki	t	{}	2026-12-29 21:28:02.639483+00	postgres	dst lens 1;inventory;inventory;What is in the warehouses, and what competitors charge for it.;;1;Europe/Helsinki;public, pg_temp;lenses/inventory/lens.yaml;0;5;stock_counts;0;;one row for each product in each warehouse, every Monday;semantic/entities/stock_counts.yaml;shop;stock_counts;0;;4;counted_on;0;;2;;1;0;.counted_on;0;counted_on;4;;0;0;1;1;0;0;0;warehouse_id;0;;2;;1;0;.warehouse_id;0;warehouse_id;1;;0;0;1;0;0;0;0;product_id;0;;2;;1;0;.product_id;0;product_id;1;;0;0;1;0;0;0;0;units;0;;2;;1;0;.units;0;units;1;;0;0;1;0;0;0;0;2;stock;;2;units in stock;units on hand;;1;0;0;1;2;;1;0;.units;0;0;0;0;0;0;1;0;;0;stock_value;;0;The stock at cost.;1;0;0;1;3;;1;0;.units * ;1;2;.unit_cost;0;0;0;0;0;0;1;1;EUR;0;3;0;1;2;0;1;0;0;4;counted_on;date;product_id;integer;units;integer;warehouse_id;integer;0;;0;0;0;warehouses;0;;;semantic/entities/warehouses.yaml;shop;warehouses;0;;2;id;0;;2;;1;1;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;1;.name;0;name;0;;1;0;1;0;0;0;0;0;1;0;1;1;0;0;2;id;integer;name;text;0;;0;0;0;products;1;item;;;semantic/entities/products.yaml;shop;products;0;;7;id;0;;2;;1;2;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;2;.name;0;name;0;;1;0;1;0;0;0;0;category_id;0;;2;;1;2;.category_id;0;category_id;1;;0;0;0;0;0;0;0;list_price;1;price;;2;;1;2;.list_price;0;list_price;2;;0;0;1;0;0;0;0;unit_cost;0;;2;;1;2;.unit_cost;0;unit_cost;2;;0;0;1;0;0;0;0;weight_kg;1;weight;;2;;1;2;.weight_kg;0;weight_kg;2;;0;0;0;0;0;0;0;price_band;0;;3;CASE WHEN ;1;2;.list_price < 50 THEN 'budget' WHEN ;1;2;.list_price < 200 THEN 'standard' ELSE 'premium' END;0;;0;;1;0;0;0;0;0;0;0;1;0;1;1;0;0;6;category_id;integer;id;integer;list_price;numeric(8,2);name;text;unit_cost;numeric(8,2);weight_kg;real;0;;0;0;0;categories;0;;;semantic/entities/categories.yaml;shop;categories;0;;2;id;0;;2;;1;3;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;3;.name;0;name;0;;1;0;1;0;3;apparel;Clothing;rucksack;Backpacks;shoe;Footwear;0;0;0;1;0;1;1;0;0;2;id;integer;name;text;0;;0;0;0;competitor_prices;0;What other shops charge, from a nightly scan.;;semantic/entities/competitor_prices.yaml;shop;competitor_prices;0;;3;product_id;0;;2;;1;4;.product_id;0;product_id;1;;0;0;1;1;0;0;0;competitor;0;;2;;1;4;.competitor;0;competitor;0;;1;0;1;0;0;0;0;price;1;asking price;;2;;1;4;.price;0;price;2;;0;0;1;0;0;0;0;1;market_price;;0;The mean of the competitors' prices.;1;0;3;1;2;;1;4;.price;0;0;0;0;0;0;0;1;EUR;0;2;0;1;0;0;0;4;competitor;text;price;numeric(8,2);price_fresh;boolean;product_id;integer;0;;0;1;price_scan;;24;price_fresh;0;0;4;4;2;3;;1;4;.product_id = ;1;2;.id;0;0;1;0;;0;semantic/relationships/competitor_prices__products.yaml;0;0;1;product_id;1;id;2;3;3;;1;2;.category_id = ;1;3;.id;0;0;1;0;;0;semantic/relationships/products__categories.yaml;0;0;1;category_id;1;id;0;2;3;;1;0;.product_id = ;1;2;.id;0;0;1;0;;0;semantic/relationships/stock_counts__products.yaml;0;0;1;product_id;1;id;0;1;3;;1;0;.warehouse_id = ;1;1;.id;0;0;1;0;;2;holds;stocks;semantic/relationships/stock_counts__warehouses.yaml;0;0;1;warehouse_id;1;id;1;category names;0;;What people call the categories.;1;3;1;1;0;0;0;0;0;0;0;semantic/definitions/category_names.md;0;0;0;2;stock by warehouse;market price by product;0;0;0;0;unverified;block;0;200;1;0;0;;0;	{"lenses/inventory/lens.yaml": "name: inventory\\ndescription: What is in the warehouses, and what competitors charge for it.\\ntimezone: Europe/Helsinki\\nselect:\\n  entities: [stock_counts, warehouses, products, categories, competitor_prices]\\n  definitions: [category names]\\naccess: {allow: [{group: everyone}]}\\n", "lenses/inventory/queries.yaml": "use_when:\\n  - stock by warehouse\\n  - market price by product\\n", "semantic/entities/products.yaml": "name: products\\naliases: [item]\\nsource: {table: shop.products}\\nprimary_key: id\\nfields:\\n  - {name: id}\\n  - {name: name}\\n  - {name: category_id}\\n  - {name: list_price, aliases: [price]}\\n  - {name: unit_cost}\\n  - {name: weight_kg, aliases: [weight]}\\ndimensions:\\n  - {name: name}\\n  - name: price_band\\n    expr: >-\\n      CASE WHEN products.list_price < 50 THEN 'budget'\\n      WHEN products.list_price < 200 THEN 'standard' ELSE 'premium' END\\n", "semantic/entities/categories.yaml": "name: categories\\nsource: {table: shop.categories}\\nprimary_key: id\\nfields: [{name: id}, {name: name}]\\ndimensions: [{name: name}]\\n", "semantic/entities/warehouses.yaml": "name: warehouses\\nsource: {table: shop.warehouses}\\nprimary_key: id\\nfields: [{name: id}, {name: name}]\\ndimensions: [{name: name}]\\n", "semantic/entities/stock_counts.yaml": "name: stock_counts\\ngrain: one row for each product in each warehouse, every Monday\\nsource: {table: shop.stock_counts}\\nprimary_key: [counted_on, warehouse_id, product_id]\\ndefault_time_field: counted_on\\nfields: [{name: counted_on}, {name: warehouse_id}, {name: product_id}, {name: units}]\\nmetrics:\\n  - name: stock\\n    aliases: [units in stock, units on hand]\\n    agg: sum\\n    expr: stock_counts.units\\n    additivity: level\\n  - name: stock_value\\n    description: The stock at cost.\\n    agg: sum\\n    expr: stock_counts.units * products.unit_cost\\n    additivity: level\\n    format: currency\\n    currency: EUR\\n", "semantic/definitions/category_names.md": "---\\nterm: category names\\nabout: categories.name\\nvalue_aliases: {shoe: Footwear, apparel: Clothing, rucksack: Backpacks}\\n---\\nWhat people call the categories.\\n", "semantic/entities/competitor_prices.yaml": "name: competitor_prices\\ndescription: What other shops charge, from a nightly scan.\\nsource: {table: shop.competitor_prices}\\nprimary_key: [product_id, competitor]\\nfreshness: {feed: price_scan, max_hours: 24, row_flag: price_fresh, stale_rows: mark}\\nfields:\\n  - {name: product_id}\\n  - {name: competitor}\\n  - {name: price, aliases: [asking price]}\\ndimensions:\\n  - {name: competitor}\\nmetrics:\\n  - name: market_price\\n    description: The mean of the competitors' prices.\\n    agg: avg\\n    expr: competitor_prices.price\\n    format: currency\\n    currency: EUR\\n", "semantic/relationships/products__categories.yaml": "left: products\\nright: categories\\non: products.category_id = categories.id\\nrelationship: many_to_one\\n", "semantic/relationships/stock_counts__products.yaml": "left: stock_counts\\nright: products\\non: stock_counts.product_id = products.id\\nrelationship: many_to_one\\n", "semantic/relationships/stock_counts__warehouses.yaml": "left: stock_counts\\nright: warehouses\\non: stock_counts.warehouse_id = warehouses.id\\nrelationship: many_to_one\\nverbs: [holds, stocks]\\n", "semantic/relationships/competitor_prices__products.yaml": "left: competitor_prices\\nright: products\\non: competitor_prices.product_id = products.id\\nrelationship: many_to_one\\n"}
sales	1	sales	What the shop sold, to whom and when.		Europe/Helsinki	t	{}	2026-12-29 21:28:02.639483+00	postgres	dst lens 1;sales;sales;What the shop sold, to whom and when.;;1;Europe/Helsinki;public, pg_temp;lenses/sales/lens.yaml;0;7;orders;1;purchase;;one row for each checkout;semantic/entities/orders.yaml;shop;orders;0;;9;id;0;;2;;1;0;.id;0;id;1;;0;0;1;1;0;0;0;customer_id;0;NULL for a guest checkout;2;;1;0;.customer_id;0;customer_id;1;;0;0;0;1;0;0;0;ordered_at;1;order date;;2;;1;0;.ordered_at;0;ordered_at;6;;0;0;1;1;0;0;0;shipped_at;1;shipping date;In UTC, as the carrier reports it;2;;1;0;.shipped_at;0;shipped_at;5;UTC;0;0;0;0;0;0;0;status;0;;2;;1;0;.status;0;status;0;;1;0;1;0;0;1;4;placed;shipped;delivered;returned;channel;0;;2;;1;0;.channel;0;channel;0;;1;0;1;0;0;0;0;ship_country;2;country;destination;Where the parcel went, as an ISO 3166 code.;2;;1;0;.ship_country;0;ship_country;0;;1;0;1;0;0;0;0;coupon;0;;2;;1;0;.coupon;0;coupon;0;;1;0;0;0;0;0;0;shipping_fee;0;;2;;1;0;.shipping_fee;0;shipping_fee;2;;0;0;1;0;0;0;0;6;order_count;;0;;1;0;1;0;0;0;0;0;0;0;0;;0;shipments;;0;Orders that have left the warehouse, dated by when they left.;1;0;1;1;2;;1;0;.shipped_at;0;0;0;0;0;1;3;0;0;;0;buyers;;1;active customers;;1;0;2;1;2;;1;0;.customer_id;0;0;0;0;0;0;0;0;;0;shipping_income;;0;;1;0;0;1;2;;1;0;.shipping_fee;0;0;0;0;0;0;0;1;EUR;0;return_count;;0;;0;0;1;0;0;1;2;;1;0;.status = 'returned';0;0;0;0;0;0;;0;return_rate;;0;;0;1;1;0;0;0;2;4;0;0;0;0;2;;2;1;0;1;0;1;2;0;9;channel;text;coupon;text;customer_id;integer;id;integer;ordered_at;timestamp with time zone;ship_country;character(2);shipped_at;timestamp without time zone;shipping_fee;numeric(6,2);status;shop.order_status;0;;0;0;0;order_lines;1;line item;;one row for each product in an order;semantic/entities/order_lines.yaml;shop;order_lines;0;;5;order_id;0;;2;;1;1;.order_id;0;order_id;1;;0;0;1;1;0;0;0;line_number;0;;2;;1;1;.line_number;0;line_number;1;;0;0;1;0;0;0;0;product_id;0;;2;;1;1;.product_id;0;product_id;1;;0;0;1;1;0;0;0;quantity;0;;2;;1;1;.quantity;0;quantity;1;;0;0;1;0;0;0;0;unit_price;0;;2;;1;1;.unit_price;0;unit_price;2;;0;0;1;0;0;0;0;7;revenue;;3;turnover;spend;spent;What customers paid for goods, after coupons and before returns and shipping.;1;0;0;1;3;;1;1;.quantity * ;1;1;.unit_price;0;0;0;0;0;0;0;1;EUR;1;units_sold;;1;best selling;;1;0;0;1;2;;1;1;.quantity;0;0;0;0;0;0;0;0;;1;baskets;;0;;1;0;2;1;2;;1;1;.order_id;0;0;0;0;0;0;0;0;;0;average_order_value;;1;AOV;;1;1;1;0;0;0;2;0;2;0;0;0;1;EUR;0;refunds;;0;;0;0;0;1;3;;1;1;.quantity * ;1;1;.unit_price;0;0;1;2;;1;0;.status = 'returned';0;0;0;0;0;1;EUR;0;net_revenue;;0;Revenue less refunds.;0;2;1;0;0;0;2;0;4;3;; - coalesce(;, 0);0;0;1;EUR;0;gross_profit;;0;;0;0;0;1;4;;1;1;.quantity * (;1;1;.unit_price - ;1;3;.unit_cost);0;0;0;0;0;0;0;1;EUR;1;2;0;1;0;0;0;5;line_number;smallint;order_id;integer;product_id;integer;quantity;integer;unit_price;numeric(8,2);0;;0;0;0;customers;2;client;shopper;People who have an account. Guests who order without one are not here.;;semantic/entities/customers.yaml;shop;customers;0;;8;id;0;;2;;1;2;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;2;.name;0;name;0;;1;0;1;0;0;0;0;email;0;;2;;1;2;.email;0;email;0;;0;0;1;0;0;0;0;company;0;;2;;1;2;.company;0;company;0;;1;0;0;0;0;0;0;city;0;;2;;1;2;.city;0;city;0;;1;0;0;0;0;0;0;country;0;Where the customer lives, as an ISO 3166 code.;2;;1;2;.country;0;country;0;;1;0;0;0;0;0;0;signed_up_on;1;signup date;;2;;1;2;.signed_up_on;0;signed_up_on;4;;0;0;1;0;0;0;0;is_test;0;;2;;1;2;.is_test;0;is_test;3;;0;1;1;0;0;0;0;0;1;0;1;1;0;0;8;city;text;company;text;country;character(2);email;text;id;integer;is_test;boolean;name;text;signed_up_on;date;1;password_hash;Test accounts are left out.;1;2;NOT ;1;2;.is_test;0;0;0;products;1;item;;;semantic/entities/products.yaml;shop;products;0;;7;id;0;;2;;1;3;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;3;.name;0;name;0;;1;0;1;0;0;0;0;category_id;0;;2;;1;3;.category_id;0;category_id;1;;0;0;0;0;0;0;0;list_price;1;price;;2;;1;3;.list_price;0;list_price;2;;0;0;1;0;0;0;0;unit_cost;0;;2;;1;3;.unit_cost;0;unit_cost;2;;0;0;1;0;0;0;0;weight_kg;1;weight;;2;;1;3;.weight_kg;0;weight_kg;2;;0;0;0;0;0;0;0;price_band;0;;3;CASE WHEN ;1;3;.list_price < 50 THEN 'budget' WHEN ;1;3;.list_price < 200 THEN 'standard' ELSE 'premium' END;0;;0;;1;0;0;0;0;0;0;0;1;0;1;1;0;0;6;category_id;integer;id;integer;list_price;numeric(8,2);name;text;unit_cost;numeric(8,2);weight_kg;real;0;;0;0;0;categories;0;;;semantic/entities/categories.yaml;shop;categories;0;;2;id;0;;2;;1;4;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;4;.name;0;name;0;;1;0;1;0;3;apparel;Clothing;rucksack;Backpacks;shoe;Footwear;0;0;0;1;0;1;1;0;0;2;id;integer;name;text;0;;0;0;0;product_tags;0;;one row for each tag on a product;semantic/entities/product_tags.yaml;shop;product_tags;0;;2;product_id;0;;2;;1;5;.product_id;0;product_id;1;;0;0;1;1;0;0;0;tag_id;0;;2;;1;5;.tag_id;0;tag_id;1;;0;0;1;0;0;0;0;0;2;0;1;0;0;0;2;product_id;integer;tag_id;integer;0;;0;0;0;tags;0;;;semantic/entities/tags.yaml;shop;tags;0;;2;id;0;;2;;1;6;.id;0;id;1;;0;0;1;1;0;0;0;name;0;;2;;1;6;.name;0;name;0;;1;0;1;0;0;0;0;0;1;0;1;1;0;0;2;id;integer;name;text;0;;0;0;0;6;1;0;3;;1;1;.order_id = ;1;0;.id;0;0;1;0;;0;semantic/relationships/order_lines__orders.yaml;0;0;1;order_id;1;id;1;3;3;;1;1;.product_id = ;1;3;.id;0;0;1;0;;3;bought;ordered;sold;semantic/relationships/order_lines__products.yaml;0;0;1;product_id;1;id;0;2;3;;1;0;.customer_id = ;1;2;.id;0;0;1;0;;1;made;semantic/relationships/orders__customers.yaml;0;0;1;customer_id;1;id;5;3;3;;1;5;.product_id = ;1;3;.id;0;0;1;0;;0;semantic/relationships/product_tags__products.yaml;0;0;1;product_id;1;id;5;6;3;;1;5;.tag_id = ;1;6;.id;0;0;1;0;;1;tagged;semantic/relationships/product_tags__tags.yaml;0;0;1;tag_id;1;id;3;4;3;;1;3;.category_id = ;1;4;.id;0;0;1;0;;0;semantic/relationships/products__categories.yaml;0;0;1;category_id;1;id;4;business customer;1;B2B;A customer who gave a company name.;Business customers are guides, camps and schools that buy for groups.;1;2;0;0;1;2;;1;2;.company IS NOT NULL;0;0;0;0;0;0;semantic/definitions/business_customer.md;category names;0;;What people call the categories.;1;4;1;1;0;0;0;0;0;0;0;semantic/definitions/category_names.md;export;1;abroad;An order that is shipped outside Finland.;The destination decides, not where the customer lives.;1;0;0;0;1;2;;1;0;.ship_country <> 'FI';0;0;0;0;0;0;semantic/definitions/export.md;sales;0;;The board means money by "sales", the buying team means pieces, and support means orders.;0;0;0;1;3;revenue - order_lines.revenue;revenue;1;1;0;1;0;units sold - order_lines.units_sold;units sold;1;1;0;1;1;order count - orders.order_count;order count;1;0;0;1;0;0;2;board;revenue;buying team;units sold;semantic/definitions/sales.md;1;conversion rate;0;;visits to the site are not in this database;1;stock;inventory;0;3;revenue by country last quarter;top 5 products by units sold;how many customers never bought tents;0;0;0;0;unverified;block;0;200;1;0;0;;0;	{"lenses/sales/lens.yaml": "name: sales\\ndescription: What the shop sold, to whom and when.\\ntimezone: Europe/Helsinki\\nselect:\\n  entities:\\n    # Returns and profit belong to the finance lens. Here they are refused, by name or rebuilt.\\n    - {name: orders, metrics: [order_count, shipments, buyers, shipping_income]}\\n    - {name: order_lines, metrics: [revenue, units_sold, baskets, average_order_value]}\\n    - customers\\n    - products\\n    - categories\\n    - product_tags\\n    - tags\\n  definitions: \\"*\\"\\naccess: {allow: [{group: everyone}]}\\nnot_computable:\\n  - {measure: conversion rate, reason: visits to the site are not in this database}\\nnot_for:\\n  - {ask: stock, sibling: inventory}\\n", "lenses/sales/queries.yaml": "use_when:\\n  - revenue by country last quarter\\n  - top 5 products by units sold\\n  - how many customers never bought tents\\n", "semantic/entities/tags.yaml": "name: tags\\nsource: {table: shop.tags}\\nprimary_key: id\\nfields: [{name: id}, {name: name}]\\ndimensions: [{name: name}]\\n", "lenses/sales/evals/cases.yaml": "- question: revenue in Sweden\\n  reference_sql: |\\n    SELECT sum(quantity * unit_price) FROM shop.order_lines\\n    JOIN shop.orders ON orders.id = order_id WHERE ship_country = 'SE'\\n- question: how many business customers are there\\n  reference_sql: SELECT count(company) FROM shop.customers WHERE NOT is_test\\n- question: units sold by channel\\n  reference_sql: |\\n    SELECT channel, sum(quantity) FROM shop.order_lines\\n    JOIN shop.orders ON orders.id = order_id GROUP BY channel\\n- {question: sales last month, expect: clarify, term: sales}\\n- {question: return rate by country, expect: refuse}\\n- {question: conversion rate, expect: refuse}\\n", "semantic/definitions/sales.md": "---\\nterm: sales\\nstatus: ambiguous\\npossible_mappings:\\n  - revenue - order_lines.revenue\\n  - units sold - order_lines.units_sold\\n  - order count - orders.order_count\\naudiences: {board: revenue, buying team: units sold}\\n---\\nThe board means money by \\"sales\\", the buying team means pieces, and support means orders.\\n", "semantic/entities/orders.yaml": "name: orders\\naliases: [purchase]\\ngrain: one row for each checkout\\nsource: {table: shop.orders}\\nprimary_key: id\\ndefault_time_field: ordered_at\\nfields:\\n  - {name: id}\\n  - {name: customer_id}\\n  - {name: ordered_at, aliases: [order date]}\\n  - {name: shipped_at, aliases: [shipping date], timezone: UTC}\\n  - {name: status}\\n  - {name: channel}\\n  - {name: ship_country}\\n  - {name: coupon}\\n  - {name: shipping_fee}\\ndimensions:\\n  - {name: status}\\n  - {name: channel}\\n  - {name: coupon}\\n  - name: ship_country\\n    aliases: [country, destination]\\n    description: Where the parcel went, as an ISO 3166 code.\\nmetrics:\\n  - {name: order_count, agg: count}\\n  - name: shipments\\n    description: Orders that have left the warehouse, dated by when they left.\\n    agg: count\\n    expr: orders.shipped_at\\n    agg_time_field: shipped_at\\n  - name: buyers\\n    aliases: [active customers]\\n    agg: count_distinct\\n    expr: orders.customer_id\\n  - name: shipping_income\\n    agg: sum\\n    expr: orders.shipping_fee\\n    format: currency\\n    currency: EUR\\n  - {name: return_count, agg: count, filters: \\"orders.status = 'returned'\\"}\\n  - name: return_rate\\n    type: ratio\\n    numerator: return_count\\n    denominator: order_count\\n    format: percent\\n    better: lower\\n", "semantic/definitions/export.md": "---\\nterm: export\\naliases: [abroad]\\nsummary: An order that is shipped outside Finland.\\nabout: orders\\nsql: orders.ship_country <> 'FI'\\n---\\nThe destination decides, not where the customer lives.\\n", "semantic/entities/products.yaml": "name: products\\naliases: [item]\\nsource: {table: shop.products}\\nprimary_key: id\\nfields:\\n  - {name: id}\\n  - {name: name}\\n  - {name: category_id}\\n  - {name: list_price, aliases: [price]}\\n  - {name: unit_cost}\\n  - {name: weight_kg, aliases: [weight]}\\ndimensions:\\n  - {name: name}\\n  - name: price_band\\n    expr: >-\\n      CASE WHEN products.list_price < 50 THEN 'budget'\\n      WHEN products.list_price < 200 THEN 'standard' ELSE 'premium' END\\n", "semantic/entities/customers.yaml": "name: customers\\naliases: [client, shopper]\\ndescription: People who have an account. Guests who order without one are not here.\\nsource: {table: shop.customers}\\nprimary_key: id\\ndisplay: name\\npopulation: Test accounts are left out.\\npopulation_filter: NOT customers.is_test\\nhide: [password_hash]\\ninternal: [is_test]\\nfields:\\n  - {name: id}\\n  - {name: name}\\n  - {name: email}\\n  - {name: company}\\n  - {name: city}\\n  - {name: country}\\n  - {name: signed_up_on, aliases: [signup date]}\\n  - {name: is_test}\\ndimensions:\\n  - {name: name}\\n  - {name: company}\\n  - {name: city}\\n  - {name: country, description: 'Where the customer lives, as an ISO 3166 code.'}\\n", "semantic/entities/categories.yaml": "name: categories\\nsource: {table: shop.categories}\\nprimary_key: id\\nfields: [{name: id}, {name: name}]\\ndimensions: [{name: name}]\\n", "semantic/entities/order_lines.yaml": "name: order_lines\\naliases: [line item]\\ngrain: one row for each product in an order\\nsource: {table: shop.order_lines}\\nprimary_key: [order_id, line_number]\\nfields:\\n  - {name: order_id}\\n  - {name: line_number}\\n  - {name: product_id}\\n  - {name: quantity}\\n  - {name: unit_price}\\nmetrics:\\n  - name: revenue\\n    aliases: [turnover, spend, spent]\\n    description: What customers paid for goods, after coupons and before returns and shipping.\\n    agg: sum\\n    expr: order_lines.quantity * order_lines.unit_price\\n    format: currency\\n    currency: EUR\\n    better: higher\\n  - name: units_sold\\n    aliases: [best selling]\\n    agg: sum\\n    expr: order_lines.quantity\\n    better: higher\\n  - {name: baskets, agg: count_distinct, expr: order_lines.order_id}\\n  - name: average_order_value\\n    aliases: [AOV]\\n    type: ratio\\n    numerator: revenue\\n    denominator: baskets\\n    format: currency\\n    currency: EUR\\n  - name: refunds\\n    agg: sum\\n    expr: order_lines.quantity * order_lines.unit_price\\n    filters: \\"orders.status = 'returned'\\"\\n    format: currency\\n    currency: EUR\\n  - name: net_revenue\\n    description: Revenue less refunds.\\n    type: derived\\n    expr: \\"{revenue} - coalesce({refunds}, 0)\\"\\n    format: currency\\n    currency: EUR\\n  - name: gross_profit\\n    agg: sum\\n    expr: order_lines.quantity * (order_lines.unit_price - products.unit_cost)\\n    format: currency\\n    currency: EUR\\n    better: higher\\n", "lenses/sales/certified_answers.yaml": "- question: How many customers came back for a second order?\\n  sql: |\\n    SELECT count(*) AS repeat_customers\\n    FROM (SELECT FROM shop.orders WHERE customer_id IS NOT NULL\\n          GROUP BY customer_id HAVING count(*) > 1) AS returning_customer\\n\\n- question: free shipping bill for {span}\\n  sql: |\\n    SELECT sum(shipping_fee) AS fees_waived FROM shop.orders\\n    WHERE coupon = 'CLUB_5' AND ordered_at >= {span.start} AND ordered_at < {span.end}\\n  slots: {span: {type: date_range}}\\n  sample_bindings: [{span: 2000-01-01/2099-12-31}]\\n", "semantic/entities/product_tags.yaml": "name: product_tags\\ngrain: one row for each tag on a product\\nsource: {table: shop.product_tags}\\nprimary_key: [product_id, tag_id]\\nfields: [{name: product_id}, {name: tag_id}]\\n", "semantic/definitions/category_names.md": "---\\nterm: category names\\nabout: categories.name\\nvalue_aliases: {shoe: Footwear, apparel: Clothing, rucksack: Backpacks}\\n---\\nWhat people call the categories.\\n", "semantic/definitions/business_customer.md": "---\\nterm: business customer\\naliases: [B2B]\\nsummary: A customer who gave a company name.\\nabout: customers\\nsql: customers.company IS NOT NULL\\n---\\nBusiness customers are guides, camps and schools that buy for groups.\\n", "semantic/relationships/orders__customers.yaml": "left: orders\\nright: customers\\non: orders.customer_id = customers.id\\nrelationship: many_to_one\\nverbs: [made]\\n", "semantic/relationships/product_tags__tags.yaml": "left: product_tags\\nright: tags\\non: product_tags.tag_id = tags.id\\nrelationship: many_to_one\\nverbs: [tagged]\\n", "semantic/relationships/order_lines__orders.yaml": "left: order_lines\\nright: orders\\non: order_lines.order_id = orders.id\\nrelationship: many_to_one\\n", "semantic/relationships/products__categories.yaml": "left: products\\nright: categories\\non: products.category_id = categories.id\\nrelationship: many_to_one\\n", "semantic/relationships/order_lines__products.yaml": "left: order_lines\\nright: products\\non: order_lines.product_id = products.id\\nrelationship: many_to_one\\nverbs: [bought, ordered, sold]\\n", "semantic/relationships/product_tags__products.yaml": "left: product_tags\\nright: products\\non: product_tags.product_id = products.id\\nrelationship: many_to_one\\n"}
port	1	port			UTC	f	{pilot,author}	2026-12-29 21:28:02.704379+00	author	dst lens 1;port;port;;;1;UTC;"Old Port", public, pg_temp;lenses/port/lens.yaml;1;"Old Port".levy(integer);2;ship;1;vessel;;;semantic/entities/ship.yaml;Old Port;ship;0;;5;id;0;;2;;1;0;.id;0;id;1;;0;0;1;1;0;0;0;berth;0;;2;;1;0;.berth;0;berth;0;;0;0;0;0;0;0;0;tons;0;;2;;1;0;.tons;0;tons;1;;0;0;0;0;0;0;0;docked_on;0;;2;;1;0;.docked_on;0;docked_on;4;;0;0;0;0;0;0;0;country;0;;2;;1;0;.country;0;country;0;;1;0;0;0;0;0;0;2;tonnage;;0;;1;0;0;1;2;;1;0;.tons;0;0;0;0;0;0;0;0;;0;dues;;0;;1;0;0;1;2;levy(;1;0;.tons);0;0;0;0;0;0;0;0;;0;1;0;1;0;1;3;0;5;berth;text;country;text;docked_on;date;id;integer;tons;integer;0;;0;0;0;berth;0;;;semantic/entities/berth.yaml;Old Port;berth;0;;2;code;0;;2;;1;1;.code;0;code;0;;0;0;0;0;0;0;0;quay;0;;2;;1;1;.quay;0;quay;0;;1;0;0;0;0;0;0;0;0;0;0;0;2;code;text;quay;text;0;;0;0;0;1;0;1;3;;1;0;.berth = ;1;1;.code;0;0;1;0;some rows of ship match several rows of berth;0;semantic/relationships/ship__berth.yaml;1;0;1;berth;1;code;0;0;0;0;0;0;0;0;0;unverified;block;0;200;1;0;0;;0;	{"lenses/port/lens.yaml": "\\n    {name: port, access: {allow: [{group: pilot}, {group: author}]}, select: {entities: [ship, berth]}}", "semantic/entities/ship.yaml": "\\n    {name: ship, aliases: [vessel], source: {table: ship}, default_time_field: docked_on,\\n     fields: [{name: id}, {name: berth}, {name: tons}, {name: docked_on}], dimensions: [{name: country}],\\n     metrics: [{name: tonnage, agg: sum, expr: ship.tons}, {name: dues, agg: sum, expr: levy(ship.tons)}]}", "semantic/entities/berth.yaml": "\\n    {name: berth, source: {table: berth}, fields: [{name: code}], dimensions: [{name: quay}]}", "lenses/port/certified_answers.yaml": "\\n    [{question: \\"the heaviest arrival in {span}\\", slots: {span: {type: date_range}},\\n      sample_bindings: [{span: \\"2024\\"}],\\n      sql: \\"SELECT max(tons) FROM ship WHERE docked_on >= {span.start} AND docked_on < {span.end}\\"}]", "semantic/relationships/ship__berth.yaml": "\\n    {left: ship, right: berth, \\"on\\": ship.berth = berth.code, relationship: many_to_one}"}
\.
COPY dst.stored_ruling (entry, lens, sql, state, note, ruled_by, ruled_at) FROM stdin;
5566388760156764867	market	SELECT sum(sale.amount * 1) AS takings\nFROM public.sale\nJOIN public.stall ON sale.stall_id = stall.id\nWHERE stall.town = 'Malmö'	rejected	It is.	postgres	2026-12-29 21:28:02.256266+00
-8070576636562476746	port	SELECT sum(levy(ship.tons)) AS dues\nFROM "Old Port".ship\nWHERE ship.country = 'Norway'	rejected	\N	reviewer	2026-12-29 21:28:02.716291+00
-8574422202727370479	port	SELECT sum(levy(ship.tons)) AS dues\nFROM "Old Port".ship\nWHERE ship.docked_on >= DATE '2024-02-01' AND ship.docked_on < DATE '2024-03-01'	approved	\N	reviewer	2026-12-29 21:28:02.718109+00
\.
COPY dst.stored_trace (id, asked_at, caller, lens, question, follows, as_of, reading, status, reason, term, source, composition, confidence, checks, citations, sql, row_count, missing_words, nearest_lens, route_method, due_for_review, probes, model_calls, input_tokens, output_tokens, timings, total_ms) FROM stdin;
01a2c3b3-fbc8-7d89-83a2-801a09aa7015	2026-12-29 21:28:02.24879+00	postgres	market	takings in Malmö	\N	\N	takings where town is "Malmö"	answered	\N	\N	resolver	code	verified	[{"name": "read_by_code", "status": "pass", "reason": "every word was read by the resolver"}, {"name": "governed_shape", "status": "pass", "reason": "rebuilds no metric that the lens leaves out"}, {"name": "freshness", "status": "pass", "reason": "data 0h old"}, {"name": "not_truncated", "status": "pass", "reason": "every row is returned"}]	[{"type": "metric", "ref": "takings"}]	SELECT sum(sale.amount * 1) AS takings\nFROM public.sale\nJOIN public.stall ON sale.stall_id = stall.id\nWHERE stall.town = 'Malmö'	1	\N	\N	resolver	f	0	0	0	0	{"route": 1.388, "write": 0.069, "inspect": 0.109, "guard": 0.097, "gate": 0.130, "values": 0.016, "run": 0.248, "investigate": 0.003, "word": 0.117}	2.192
01a2c3b3-fbcb-7ccb-a117-709d88205fda	2026-12-29 21:28:02.251948+00	postgres	market	takings by weather	\N	\N	takings by weather	declined	unknown_words	\N	\N	\N	\N	[]	[]	\N	\N	{weather}	\N	named	f	0	0	0	0	{"route": 0.001, "read": 0.249}	0.253
01a2c3b3-fd9c-70f3-a664-4a8473c44064	2026-12-29 21:28:02.716671+00	reviewer	port	dues last month	\N	2024-03-15 00:00:00+00	dues from 2024-02-01 to 2024-02-29	answered	\N	\N	resolver	code	verified	[{"name": "read_by_code", "status": "pass", "reason": "every word was read by the resolver"}, {"name": "governed_shape", "status": "pass", "reason": "rebuilds no metric that the lens leaves out"}, {"name": "not_truncated", "status": "pass", "reason": "every row is returned"}]	[{"type": "metric", "ref": "dues"}]	SELECT sum(levy(ship.tons)) AS dues\nFROM "Old Port".ship\nWHERE ship.docked_on >= DATE '2024-02-01' AND ship.docked_on < DATE '2024-03-01'	1	\N	\N	resolver	f	0	0	0	0	{"route": 0.384, "write": 0.029, "inspect": 0.125, "guard": 0.004, "gate": 0.001, "values": 0.002, "run": 0.052, "investigate": 0.003, "word": 0.027}	0.631
01a2c3b3-fd9e-77be-a1fb-27316df5ee56	2026-12-29 21:28:02.718334+00	reviewer	port	tonnage by country	\N	\N	tonnage by country	answered	\N	\N	resolver	code	verified	[{"name": "read_by_code", "status": "pass", "reason": "every word was read by the resolver"}, {"name": "governed_shape", "status": "pass", "reason": "rebuilds no metric that the lens leaves out"}, {"name": "not_truncated", "status": "pass", "reason": "every row is returned"}]	[{"type": "metric", "ref": "tonnage"}]	SELECT ship.country, sum(ship.tons) AS tonnage\nFROM "Old Port".ship\nGROUP BY ship.country\nORDER BY tonnage DESC NULLS LAST, country	3	\N	\N	resolver	f	0	0	0	0	{"route": 0.379, "write": 0.030, "inspect": 0.068, "guard": 0.003, "gate": 0.001, "values": 0.001, "run": 0.063, "investigate": 0.001, "word": 0.030}	0.579
01a2c3b3-fd9f-7b63-8818-368053277e11	2026-12-29 21:28:02.719886+00	reviewer	port	tonnage	\N	\N	tonnage	answered	\N	\N	resolver	code	verified	[{"name": "read_by_code", "status": "pass", "reason": "every word was read by the resolver"}, {"name": "governed_shape", "status": "pass", "reason": "rebuilds no metric that the lens leaves out"}, {"name": "not_truncated", "status": "pass", "reason": "every row is returned"}]	[{"type": "metric", "ref": "tonnage"}]	SELECT sum(ship.tons) AS tonnage\nFROM "Old Port".ship	1	\N	\N	named	f	0	0	0	0	{"route": 0.001, "read": 0.064, "write": 0.019, "inspect": 0.049, "guard": 0.002, "gate": 0.001, "values": 0.001, "run": 0.037, "investigate": 0.001, "word": 0.009}	0.187
\.
COPY dst.stored_value (key, other_name, lens, entity, member, value) FROM stdin;
-6143183150704237070	f	market	stall	name	Figs
-8981171087824101500	f	market	stall	name	Honey
8105932829953063440	f	market	stall	name	Wool
9155413219165116028	f	market	stall	town	Turku
592520928426529093	f	market	stall	town	Malmö
-5808556873153909620	f	port	ship	berth	A
-5808553574619024987	f	port	ship	berth	B
-7243117302657493062	f	port	ship	country	Côte d'Ivoire
622155389148472417	t	port	ship	country	Côte d'Ivoire
-721146479322115307	t	port	ship	country	Côte d'Ivoire
-6639605061864296608	t	port	ship	country	Côte d'Ivoire
4829812483855724785	t	port	ship	country	Côte d'Ivoire
-9103843719428910018	f	port	ship	country	Germany
617365916496931426	t	port	ship	country	Germany
-3847713346432137963	t	port	ship	country	Germany
2664242095193984947	t	port	ship	country	Germany
3368510063055301079	f	port	ship	country	Norway
3034922678338481963	t	port	ship	country	Norway
-5808556873153909620	f	port	berth	code	A
-5808553574619024987	f	port	berth	code	B
1013691934661501700	f	port	berth	quay	North
7347034968203453562	f	port	berth	quay	South
\.
COPY public.recorded (role, statement, result) FROM stdin;
none	SELECT name, version, applied_at, applied_by FROM dst.lens	(finance,1,"2026-12-29 21:28:02.639483+00",postgres) (inventory,1,"2026-12-29 21:28:02.639483+00",postgres) (market,2,"2026-12-29 21:28:02.257103+00",postgres) (port,1,"2026-12-29 21:28:02.704379+00",author) (sales,1,"2026-12-29 21:28:02.639483+00",postgres)
none	SELECT md5(dst_export()::text)	(80b5b6fd2499d64f7f041f4707857ccb)
none	SELECT lens, name FROM dst.metric	(finance,average_order_value) (finance,baskets) (finance,buyers) (finance,gross_profit) (finance,net_revenue) (finance,order_count) (finance,refunds) (finance,return_count) (finance,return_rate) (finance,revenue) (finance,shipments) (finance,shipping_income) (finance,units_sold) (inventory,market_price) (inventory,stock) (inventory,stock_value) (market,takings) (port,dues) (port,tonnage) (sales,average_order_value) (sales,baskets) (sales,buyers) (sales,order_count) (sales,revenue) (sales,shipments) (sales,shipping_income) (sales,units_sold)
none	SELECT lens, count(*) FROM dst.dimension GROUP BY 1	(finance,9) (inventory,6) (market,3) (port,3) (sales,15)
none	SELECT lens, name FROM dst.term	(finance,"category names") (finance,export) (inventory,"category names") (sales,"business customer") (sales,"category names") (sales,export) (sales,sales)
none	SELECT dst_route('profit by category') ->> 'lens'	(finance)
none	SELECT dst_ask('return rate', 'sales') ->> 'status'	(refused)
none	SELECT dst_ask('sales in 2024', 'sales') ->> 'status'	(clarification)
none	SELECT served('takings in malmo')	("answered market resolver partial [[166500]]")
none	SELECT served('The first market day?')	("answered market certified verified [[""2024-01-01""]]")
none	SELECT served('twice the top stall number')	("answered market certified verified [[6]]")
none	SELECT question, verdict FROM dst_test('market')	("the first market day",correct) ("twice the top stall number",correct) (takings,correct)
none	SELECT * FROM town_takings	(Malmö,166500) (Turku,334000)
none	SELECT lens, entity, column_name, value, complete FROM dst.value_dictionary	(market,stall,name,Figs,t) (market,stall,name,Honey,t) (market,stall,name,Wool,t) (market,stall,town,Malmö,t) (market,stall,town,Turku,t) (port,berth,code,A,t) (port,berth,code,B,t) (port,berth,quay,North,t) (port,berth,quay,South,t) (port,ship,berth,A,t) (port,ship,berth,B,t) (port,ship,country,"Côte d'Ivoire",t) (port,ship,country,Germany,t) (port,ship,country,Norway,t)
none	SELECT id, lens, question, status, origin, verified_by, verified_at FROM dst.certified_answer	(1,market,"the first market day",active,file,postgres,"2026-12-29 21:28:02.23275+00") (2,market,"twice the top stall number",active,insert,postgres,"2026-12-29 21:28:02.24797+00") (3,sales,"How many customers came back for a second order?",active,file,postgres,"2026-12-29 21:28:02.639483+00") (4,sales,"free shipping bill for {span}",active,file,postgres,"2026-12-29 21:28:02.639483+00") (5,port,"the heaviest arrival in {span}",active,file,author,"2026-12-29 21:28:02.704379+00") (6,port,"dues from 2024-02-01 to 2024-02-29",active,insert,reviewer,"2026-12-29 21:28:02.716591+00")
none	SELECT id, caller, question, status FROM dst.trace	(01a2c3b3-fbc8-7d89-83a2-801a09aa7015,postgres,"takings in Malmö",answered) (01a2c3b3-fbcb-7ccb-a117-709d88205fda,postgres,"takings by weather",declined) (01a2c3b3-fd9c-70f3-a664-4a8473c44064,reviewer,"dues last month",answered) (01a2c3b3-fd9e-77be-a1fb-27316df5ee56,reviewer,"tonnage by country",answered) (01a2c3b3-fd9f-7b63-8818-368053277e11,reviewer,tonnage,answered)
none	SELECT lens, question, state, note, ruled_by FROM dst.review_queue	(market,"takings in Malmö",rejected,"It is.",postgres) (port,"tonnage by country",open,"Where is Peru?",)
none	SELECT name, state FROM dst.feed	(price_scan,"{""generated_at"": ""2026-12-29T21:28:02.693108+00:00""}") (till,"{""last_run"": {""at"": ""2026-12-29T21:28:02.234315+00:00"", ""status"": ""ok""}, ""generated_at"": ""2026-12-29T21:28:02.234068+00:00""}")
none	SELECT DISTINCT change FROM dst_apply(dst_export('finance')) WHERE kind = 'lens'	(unchanged)
pg_monitor	SELECT dst_feed_run('till', '', 'opening day')	(duplicate)
pg_monitor	SELECT dst_feed_run('price_scan', '')	42501
pilot	SELECT served('how many vessels')	("answered port resolver verified [[3]]")
pilot	SELECT served('dues')	("answered port resolver verified [[9630]]")
pilot	SELECT served('German tonnage')	("answered port resolver verified [[10]]")
pilot	SELECT served('tonnage in cote d''ivoire')	("answered port resolver verified [[3000]]")
pilot	SELECT dst_ask('tonnage by quay', 'port') ->> 'status'	(declined)
pilot	SELECT served('the heaviest arrival in February 2024')	("answered port certified verified [[200]]")
pilot	SELECT served('dues last month', '2024-03-20')	("answered port certified verified [[630]]")
pilot	SELECT served('Dues in Norway?')	("answered port resolver partial [[600]]")
pilot	SELECT count(*) FROM dst.trace	(0)
pilot	SELECT count(*) FROM dst.review_queue	42501
pilot	SELECT dst_briefing('harbour') LIKE '%3,210%'	(t)
reviewer	SELECT name, made_at, md5(body) FROM dst.briefing_snapshot	(harbour,"2026-12-29 21:28:02.720862+00",db148af1667ec5b5dced34ffb831297b)
reviewer	SELECT question, state FROM dst.review_queue	("takings in Malmö",rejected) ("tonnage by country",open)
reviewer	SELECT dst_certify(trace_id) > 0 FROM dst.review_queue WHERE state = 'open'	(t)
author	SELECT entity, column_name, n_values FROM dst_probe('port')	(berth,code,2) (berth,quay,2) (ship,berth,2) (ship,country,3)
stranger	SELECT dst_ask('tonnage', 'port')	42501
stranger	SELECT dst_export()	42501
\.
COPY public.sale (id, stall_id, sold_on, amount) FROM stdin;
1	2	2024-01-02	1
2	3	2024-01-03	2
3	1	2024-01-04	3
4	2	2024-01-05	4
5	3	2024-01-06	5
6	1	2024-01-07	6
7	2	2024-01-08	7
8	3	2024-01-09	8
9	1	2024-01-10	9
10	2	2024-01-11	10
11	3	2024-01-12	11
12	1	2024-01-13	12
13	2	2024-01-14	13
14	3	2024-01-15	14
15	1	2024-01-16	15
16	2	2024-01-17	16
17	3	2024-01-18	17
18	1	2024-01-19	18
19	2	2024-01-20	19
20	3	2024-01-21	20
21	1	2024-01-22	21
22	2	2024-01-23	22
23	3	2024-01-24	23
24	1	2024-01-25	24
25	2	2024-01-26	25
26	3	2024-01-27	26
27	1	2024-01-28	27
28	2	2024-01-29	28
29	3	2024-01-30	29
30	1	2024-01-31	30
31	2	2024-02-01	31
32	3	2024-02-02	32
33	1	2024-02-03	33
34	2	2024-02-04	34
35	3	2024-02-05	35
36	1	2024-02-06	36
37	2	2024-02-07	37
38	3	2024-02-08	38
39	1	2024-02-09	39
40	2	2024-02-10	40
41	3	2024-02-11	41
42	1	2024-02-12	42
43	2	2024-02-13	43
44	3	2024-02-14	44
45	1	2024-02-15	45
46	2	2024-02-16	46
47	3	2024-02-17	47
48	1	2024-02-18	48
49	2	2024-02-19	49
50	3	2024-02-20	50
51	1	2024-02-21	51
52	2	2024-02-22	52
53	3	2024-02-23	53
54	1	2024-02-24	54
55	2	2024-02-25	55
56	3	2024-02-26	56
57	1	2024-02-27	57
58	2	2024-02-28	58
59	3	2024-02-29	59
60	1	2024-03-01	60
61	2	2024-03-02	61
62	3	2024-03-03	62
63	1	2024-03-04	63
64	2	2024-03-05	64
65	3	2024-03-06	65
66	1	2024-03-07	66
67	2	2024-03-08	67
68	3	2024-03-09	68
69	1	2024-03-10	69
70	2	2024-03-11	70
71	3	2024-03-12	71
72	1	2024-03-13	72
73	2	2024-03-14	73
74	3	2024-03-15	74
75	1	2024-03-16	75
76	2	2024-03-17	76
77	3	2024-03-18	77
78	1	2024-03-19	78
79	2	2024-03-20	79
80	3	2024-03-21	80
81	1	2024-03-22	81
82	2	2024-03-23	82
83	3	2024-03-24	83
84	1	2024-03-25	84
85	2	2024-03-26	85
86	3	2024-03-27	86
87	1	2024-03-28	87
88	2	2024-03-29	88
89	3	2024-03-30	89
90	1	2024-03-31	90
91	2	2024-04-01	91
92	3	2024-04-02	92
93	1	2024-04-03	93
94	2	2024-04-04	94
95	3	2024-04-05	95
96	1	2024-04-06	96
97	2	2024-04-07	97
98	3	2024-04-08	98
99	1	2024-04-09	99
100	2	2024-04-10	100
101	3	2024-04-11	101
102	1	2024-04-12	102
103	2	2024-04-13	103
104	3	2024-04-14	104
105	1	2024-04-15	105
106	2	2024-04-16	106
107	3	2024-04-17	107
108	1	2024-04-18	108
109	2	2024-04-19	109
110	3	2024-04-20	110
111	1	2024-04-21	111
112	2	2024-04-22	112
113	3	2024-04-23	113
114	1	2024-04-24	114
115	2	2024-04-25	115
116	3	2024-04-26	116
117	1	2024-04-27	117
118	2	2024-04-28	118
119	3	2024-04-29	119
120	1	2024-04-30	120
121	2	2024-05-01	121
122	3	2024-05-02	122
123	1	2024-05-03	123
124	2	2024-05-04	124
125	3	2024-05-05	125
126	1	2024-05-06	126
127	2	2024-05-07	127
128	3	2024-05-08	128
129	1	2024-05-09	129
130	2	2024-05-10	130
131	3	2024-05-11	131
132	1	2024-05-12	132
133	2	2024-05-13	133
134	3	2024-05-14	134
135	1	2024-05-15	135
136	2	2024-05-16	136
137	3	2024-05-17	137
138	1	2024-05-18	138
139	2	2024-05-19	139
140	3	2024-05-20	140
141	1	2024-05-21	141
142	2	2024-05-22	142
143	3	2024-05-23	143
144	1	2024-05-24	144
145	2	2024-05-25	145
146	3	2024-05-26	146
147	1	2024-05-27	147
148	2	2024-05-28	148
149	3	2024-05-29	149
150	1	2024-05-30	150
151	2	2024-05-31	151
152	3	2024-06-01	152
153	1	2024-06-02	153
154	2	2024-06-03	154
155	3	2024-06-04	155
156	1	2024-06-05	156
157	2	2024-06-06	157
158	3	2024-06-07	158
159	1	2024-06-08	159
160	2	2024-06-09	160
161	3	2024-06-10	161
162	1	2024-06-11	162
163	2	2024-06-12	163
164	3	2024-06-13	164
165	1	2024-06-14	165
166	2	2024-06-15	166
167	3	2024-06-16	167
168	1	2024-06-17	168
169	2	2024-06-18	169
170	3	2024-06-19	170
171	1	2024-06-20	171
172	2	2024-06-21	172
173	3	2024-06-22	173
174	1	2024-06-23	174
175	2	2024-06-24	175
176	3	2024-06-25	176
177	1	2024-06-26	177
178	2	2024-06-27	178
179	3	2024-06-28	179
180	1	2024-06-29	180
181	2	2024-06-30	181
182	3	2024-07-01	182
183	1	2024-07-02	183
184	2	2024-07-03	184
185	3	2024-07-04	185
186	1	2024-07-05	186
187	2	2024-07-06	187
188	3	2024-07-07	188
189	1	2024-07-08	189
190	2	2024-07-09	190
191	3	2024-07-10	191
192	1	2024-07-11	192
193	2	2024-07-12	193
194	3	2024-07-13	194
195	1	2024-07-14	195
196	2	2024-07-15	196
197	3	2024-07-16	197
198	1	2024-07-17	198
199	2	2024-07-18	199
200	3	2024-07-19	200
201	1	2024-07-20	201
202	2	2024-07-21	202
203	3	2024-07-22	203
204	1	2024-07-23	204
205	2	2024-07-24	205
206	3	2024-07-25	206
207	1	2024-07-26	207
208	2	2024-07-27	208
209	3	2024-07-28	209
210	1	2024-07-29	210
211	2	2024-07-30	211
212	3	2024-07-31	212
213	1	2024-08-01	213
214	2	2024-08-02	214
215	3	2024-08-03	215
216	1	2024-08-04	216
217	2	2024-08-05	217
218	3	2024-08-06	218
219	1	2024-08-07	219
220	2	2024-08-08	220
221	3	2024-08-09	221
222	1	2024-08-10	222
223	2	2024-08-11	223
224	3	2024-08-12	224
225	1	2024-08-13	225
226	2	2024-08-14	226
227	3	2024-08-15	227
228	1	2024-08-16	228
229	2	2024-08-17	229
230	3	2024-08-18	230
231	1	2024-08-19	231
232	2	2024-08-20	232
233	3	2024-08-21	233
234	1	2024-08-22	234
235	2	2024-08-23	235
236	3	2024-08-24	236
237	1	2024-08-25	237
238	2	2024-08-26	238
239	3	2024-08-27	239
240	1	2024-08-28	240
241	2	2024-08-29	241
242	3	2024-08-30	242
243	1	2024-08-31	243
244	2	2024-09-01	244
245	3	2024-09-02	245
246	1	2024-09-03	246
247	2	2024-09-04	247
248	3	2024-09-05	248
249	1	2024-09-06	249
250	2	2024-09-07	250
251	3	2024-09-08	251
252	1	2024-09-09	252
253	2	2024-09-10	253
254	3	2024-09-11	254
255	1	2024-09-12	255
256	2	2024-09-13	256
257	3	2024-09-14	257
258	1	2024-09-15	258
259	2	2024-09-16	259
260	3	2024-09-17	260
261	1	2024-09-18	261
262	2	2024-09-19	262
263	3	2024-09-20	263
264	1	2024-09-21	264
265	2	2024-09-22	265
266	3	2024-09-23	266
267	1	2024-09-24	267
268	2	2024-09-25	268
269	3	2024-09-26	269
270	1	2024-09-27	270
271	2	2024-09-28	271
272	3	2024-09-29	272
273	1	2024-09-30	273
274	2	2024-10-01	274
275	3	2024-10-02	275
276	1	2024-10-03	276
277	2	2024-10-04	277
278	3	2024-10-05	278
279	1	2024-10-06	279
280	2	2024-10-07	280
281	3	2024-10-08	281
282	1	2024-10-09	282
283	2	2024-10-10	283
284	3	2024-10-11	284
285	1	2024-10-12	285
286	2	2024-10-13	286
287	3	2024-10-14	287
288	1	2024-10-15	288
289	2	2024-10-16	289
290	3	2024-10-17	290
291	1	2024-10-18	291
292	2	2024-10-19	292
293	3	2024-10-20	293
294	1	2024-10-21	294
295	2	2024-10-22	295
296	3	2024-10-23	296
297	1	2024-10-24	297
298	2	2024-10-25	298
299	3	2024-10-26	299
300	1	2024-10-27	300
301	2	2024-10-28	301
302	3	2024-10-29	302
303	1	2024-10-30	303
304	2	2024-10-31	304
305	3	2024-11-01	305
306	1	2024-11-02	306
307	2	2024-11-03	307
308	3	2024-11-04	308
309	1	2024-11-05	309
310	2	2024-11-06	310
311	3	2024-11-07	311
312	1	2024-11-08	312
313	2	2024-11-09	313
314	3	2024-11-10	314
315	1	2024-11-11	315
316	2	2024-11-12	316
317	3	2024-11-13	317
318	1	2024-11-14	318
319	2	2024-11-15	319
320	3	2024-11-16	320
321	1	2024-11-17	321
322	2	2024-11-18	322
323	3	2024-11-19	323
324	1	2024-11-20	324
325	2	2024-11-21	325
326	3	2024-11-22	326
327	1	2024-11-23	327
328	2	2024-11-24	328
329	3	2024-11-25	329
330	1	2024-11-26	330
331	2	2024-11-27	331
332	3	2024-11-28	332
333	1	2024-11-29	333
334	2	2024-11-30	334
335	3	2024-12-01	335
336	1	2024-12-02	336
337	2	2024-12-03	337
338	3	2024-12-04	338
339	1	2024-12-05	339
340	2	2024-12-06	340
341	3	2024-12-07	341
342	1	2024-12-08	342
343	2	2024-12-09	343
344	3	2024-12-10	344
345	1	2024-12-11	345
346	2	2024-12-12	346
347	3	2024-12-13	347
348	1	2024-12-14	348
349	2	2024-12-15	349
350	3	2024-12-16	350
351	1	2024-12-17	351
352	2	2024-12-18	352
353	3	2024-12-19	353
354	1	2024-12-20	354
355	2	2024-12-21	355
356	3	2024-12-22	356
357	1	2024-12-23	357
358	2	2024-12-24	358
359	3	2024-12-25	359
360	1	2024-12-26	360
361	2	2024-12-27	361
362	3	2024-12-28	362
363	1	2024-12-29	363
364	2	2024-12-30	364
365	3	2024-12-31	365
366	1	2025-01-01	366
367	2	2025-01-02	367
368	3	2025-01-03	368
369	1	2025-01-04	369
370	2	2025-01-05	370
371	3	2025-01-06	371
372	1	2025-01-07	372
373	2	2025-01-08	373
374	3	2025-01-09	374
375	1	2025-01-10	375
376	2	2025-01-11	376
377	3	2025-01-12	377
378	1	2025-01-13	378
379	2	2025-01-14	379
380	3	2025-01-15	380
381	1	2025-01-16	381
382	2	2025-01-17	382
383	3	2025-01-18	383
384	1	2025-01-19	384
385	2	2025-01-20	385
386	3	2025-01-21	386
387	1	2025-01-22	387
388	2	2025-01-23	388
389	3	2025-01-24	389
390	1	2025-01-25	390
391	2	2025-01-26	391
392	3	2025-01-27	392
393	1	2025-01-28	393
394	2	2025-01-29	394
395	3	2025-01-30	395
396	1	2025-01-31	396
397	2	2025-02-01	397
398	3	2025-02-02	398
399	1	2025-02-03	399
400	2	2025-02-04	400
401	3	2025-02-05	401
402	1	2025-02-06	402
403	2	2025-02-07	403
404	3	2025-02-08	404
405	1	2025-02-09	405
406	2	2025-02-10	406
407	3	2025-02-11	407
408	1	2025-02-12	408
409	2	2025-02-13	409
410	3	2025-02-14	410
411	1	2025-02-15	411
412	2	2025-02-16	412
413	3	2025-02-17	413
414	1	2025-02-18	414
415	2	2025-02-19	415
416	3	2025-02-20	416
417	1	2025-02-21	417
418	2	2025-02-22	418
419	3	2025-02-23	419
420	1	2025-02-24	420
421	2	2025-02-25	421
422	3	2025-02-26	422
423	1	2025-02-27	423
424	2	2025-02-28	424
425	3	2025-03-01	425
426	1	2025-03-02	426
427	2	2025-03-03	427
428	3	2025-03-04	428
429	1	2025-03-05	429
430	2	2025-03-06	430
431	3	2025-03-07	431
432	1	2025-03-08	432
433	2	2025-03-09	433
434	3	2025-03-10	434
435	1	2025-03-11	435
436	2	2025-03-12	436
437	3	2025-03-13	437
438	1	2025-03-14	438
439	2	2025-03-15	439
440	3	2025-03-16	440
441	1	2025-03-17	441
442	2	2025-03-18	442
443	3	2025-03-19	443
444	1	2025-03-20	444
445	2	2025-03-21	445
446	3	2025-03-22	446
447	1	2025-03-23	447
448	2	2025-03-24	448
449	3	2025-03-25	449
450	1	2025-03-26	450
451	2	2025-03-27	451
452	3	2025-03-28	452
453	1	2025-03-29	453
454	2	2025-03-30	454
455	3	2025-03-31	455
456	1	2025-04-01	456
457	2	2025-04-02	457
458	3	2025-04-03	458
459	1	2025-04-04	459
460	2	2025-04-05	460
461	3	2025-04-06	461
462	1	2025-04-07	462
463	2	2025-04-08	463
464	3	2025-04-09	464
465	1	2025-04-10	465
466	2	2025-04-11	466
467	3	2025-04-12	467
468	1	2025-04-13	468
469	2	2025-04-14	469
470	3	2025-04-15	470
471	1	2025-04-16	471
472	2	2025-04-17	472
473	3	2025-04-18	473
474	1	2025-04-19	474
475	2	2025-04-20	475
476	3	2025-04-21	476
477	1	2025-04-22	477
478	2	2025-04-23	478
479	3	2025-04-24	479
480	1	2025-04-25	480
481	2	2025-04-26	481
482	3	2025-04-27	482
483	1	2025-04-28	483
484	2	2025-04-29	484
485	3	2025-04-30	485
486	1	2025-05-01	486
487	2	2025-05-02	487
488	3	2025-05-03	488
489	1	2025-05-04	489
490	2	2025-05-05	490
491	3	2025-05-06	491
492	1	2025-05-07	492
493	2	2025-05-08	493
494	3	2025-05-09	494
495	1	2025-05-10	495
496	2	2025-05-11	496
497	3	2025-05-12	497
498	1	2025-05-13	498
499	2	2025-05-14	499
500	3	2024-01-01	500
501	1	2024-01-02	501
502	2	2024-01-03	502
503	3	2024-01-04	503
504	1	2024-01-05	504
505	2	2024-01-06	505
506	3	2024-01-07	506
507	1	2024-01-08	507
508	2	2024-01-09	508
509	3	2024-01-10	509
510	1	2024-01-11	510
511	2	2024-01-12	511
512	3	2024-01-13	512
513	1	2024-01-14	513
514	2	2024-01-15	514
515	3	2024-01-16	515
516	1	2024-01-17	516
517	2	2024-01-18	517
518	3	2024-01-19	518
519	1	2024-01-20	519
520	2	2024-01-21	520
521	3	2024-01-22	521
522	1	2024-01-23	522
523	2	2024-01-24	523
524	3	2024-01-25	524
525	1	2024-01-26	525
526	2	2024-01-27	526
527	3	2024-01-28	527
528	1	2024-01-29	528
529	2	2024-01-30	529
530	3	2024-01-31	530
531	1	2024-02-01	531
532	2	2024-02-02	532
533	3	2024-02-03	533
534	1	2024-02-04	534
535	2	2024-02-05	535
536	3	2024-02-06	536
537	1	2024-02-07	537
538	2	2024-02-08	538
539	3	2024-02-09	539
540	1	2024-02-10	540
541	2	2024-02-11	541
542	3	2024-02-12	542
543	1	2024-02-13	543
544	2	2024-02-14	544
545	3	2024-02-15	545
546	1	2024-02-16	546
547	2	2024-02-17	547
548	3	2024-02-18	548
549	1	2024-02-19	549
550	2	2024-02-20	550
551	3	2024-02-21	551
552	1	2024-02-22	552
553	2	2024-02-23	553
554	3	2024-02-24	554
555	1	2024-02-25	555
556	2	2024-02-26	556
557	3	2024-02-27	557
558	1	2024-02-28	558
559	2	2024-02-29	559
560	3	2024-03-01	560
561	1	2024-03-02	561
562	2	2024-03-03	562
563	3	2024-03-04	563
564	1	2024-03-05	564
565	2	2024-03-06	565
566	3	2024-03-07	566
567	1	2024-03-08	567
568	2	2024-03-09	568
569	3	2024-03-10	569
570	1	2024-03-11	570
571	2	2024-03-12	571
572	3	2024-03-13	572
573	1	2024-03-14	573
574	2	2024-03-15	574
575	3	2024-03-16	575
576	1	2024-03-17	576
577	2	2024-03-18	577
578	3	2024-03-19	578
579	1	2024-03-20	579
580	2	2024-03-21	580
581	3	2024-03-22	581
582	1	2024-03-23	582
583	2	2024-03-24	583
584	3	2024-03-25	584
585	1	2024-03-26	585
586	2	2024-03-27	586
587	3	2024-03-28	587
588	1	2024-03-29	588
589	2	2024-03-30	589
590	3	2024-03-31	590
591	1	2024-04-01	591
592	2	2024-04-02	592
593	3	2024-04-03	593
594	1	2024-04-04	594
595	2	2024-04-05	595
596	3	2024-04-06	596
597	1	2024-04-07	597
598	2	2024-04-08	598
599	3	2024-04-09	599
600	1	2024-04-10	600
601	2	2024-04-11	601
602	3	2024-04-12	602
603	1	2024-04-13	603
604	2	2024-04-14	604
605	3	2024-04-15	605
606	1	2024-04-16	606
607	2	2024-04-17	607
608	3	2024-04-18	608
609	1	2024-04-19	609
610	2	2024-04-20	610
611	3	2024-04-21	611
612	1	2024-04-22	612
613	2	2024-04-23	613
614	3	2024-04-24	614
615	1	2024-04-25	615
616	2	2024-04-26	616
617	3	2024-04-27	617
618	1	2024-04-28	618
619	2	2024-04-29	619
620	3	2024-04-30	620
621	1	2024-05-01	621
622	2	2024-05-02	622
623	3	2024-05-03	623
624	1	2024-05-04	624
625	2	2024-05-05	625
626	3	2024-05-06	626
627	1	2024-05-07	627
628	2	2024-05-08	628
629	3	2024-05-09	629
630	1	2024-05-10	630
631	2	2024-05-11	631
632	3	2024-05-12	632
633	1	2024-05-13	633
634	2	2024-05-14	634
635	3	2024-05-15	635
636	1	2024-05-16	636
637	2	2024-05-17	637
638	3	2024-05-18	638
639	1	2024-05-19	639
640	2	2024-05-20	640
641	3	2024-05-21	641
642	1	2024-05-22	642
643	2	2024-05-23	643
644	3	2024-05-24	644
645	1	2024-05-25	645
646	2	2024-05-26	646
647	3	2024-05-27	647
648	1	2024-05-28	648
649	2	2024-05-29	649
650	3	2024-05-30	650
651	1	2024-05-31	651
652	2	2024-06-01	652
653	3	2024-06-02	653
654	1	2024-06-03	654
655	2	2024-06-04	655
656	3	2024-06-05	656
657	1	2024-06-06	657
658	2	2024-06-07	658
659	3	2024-06-08	659
660	1	2024-06-09	660
661	2	2024-06-10	661
662	3	2024-06-11	662
663	1	2024-06-12	663
664	2	2024-06-13	664
665	3	2024-06-14	665
666	1	2024-06-15	666
667	2	2024-06-16	667
668	3	2024-06-17	668
669	1	2024-06-18	669
670	2	2024-06-19	670
671	3	2024-06-20	671
672	1	2024-06-21	672
673	2	2024-06-22	673
674	3	2024-06-23	674
675	1	2024-06-24	675
676	2	2024-06-25	676
677	3	2024-06-26	677
678	1	2024-06-27	678
679	2	2024-06-28	679
680	3	2024-06-29	680
681	1	2024-06-30	681
682	2	2024-07-01	682
683	3	2024-07-02	683
684	1	2024-07-03	684
685	2	2024-07-04	685
686	3	2024-07-05	686
687	1	2024-07-06	687
688	2	2024-07-07	688
689	3	2024-07-08	689
690	1	2024-07-09	690
691	2	2024-07-10	691
692	3	2024-07-11	692
693	1	2024-07-12	693
694	2	2024-07-13	694
695	3	2024-07-14	695
696	1	2024-07-15	696
697	2	2024-07-16	697
698	3	2024-07-17	698
699	1	2024-07-18	699
700	2	2024-07-19	700
701	3	2024-07-20	701
702	1	2024-07-21	702
703	2	2024-07-22	703
704	3	2024-07-23	704
705	1	2024-07-24	705
706	2	2024-07-25	706
707	3	2024-07-26	707
708	1	2024-07-27	708
709	2	2024-07-28	709
710	3	2024-07-29	710
711	1	2024-07-30	711
712	2	2024-07-31	712
713	3	2024-08-01	713
714	1	2024-08-02	714
715	2	2024-08-03	715
716	3	2024-08-04	716
717	1	2024-08-05	717
718	2	2024-08-06	718
719	3	2024-08-07	719
720	1	2024-08-08	720
721	2	2024-08-09	721
722	3	2024-08-10	722
723	1	2024-08-11	723
724	2	2024-08-12	724
725	3	2024-08-13	725
726	1	2024-08-14	726
727	2	2024-08-15	727
728	3	2024-08-16	728
729	1	2024-08-17	729
730	2	2024-08-18	730
731	3	2024-08-19	731
732	1	2024-08-20	732
733	2	2024-08-21	733
734	3	2024-08-22	734
735	1	2024-08-23	735
736	2	2024-08-24	736
737	3	2024-08-25	737
738	1	2024-08-26	738
739	2	2024-08-27	739
740	3	2024-08-28	740
741	1	2024-08-29	741
742	2	2024-08-30	742
743	3	2024-08-31	743
744	1	2024-09-01	744
745	2	2024-09-02	745
746	3	2024-09-03	746
747	1	2024-09-04	747
748	2	2024-09-05	748
749	3	2024-09-06	749
750	1	2024-09-07	750
751	2	2024-09-08	751
752	3	2024-09-09	752
753	1	2024-09-10	753
754	2	2024-09-11	754
755	3	2024-09-12	755
756	1	2024-09-13	756
757	2	2024-09-14	757
758	3	2024-09-15	758
759	1	2024-09-16	759
760	2	2024-09-17	760
761	3	2024-09-18	761
762	1	2024-09-19	762
763	2	2024-09-20	763
764	3	2024-09-21	764
765	1	2024-09-22	765
766	2	2024-09-23	766
767	3	2024-09-24	767
768	1	2024-09-25	768
769	2	2024-09-26	769
770	3	2024-09-27	770
771	1	2024-09-28	771
772	2	2024-09-29	772
773	3	2024-09-30	773
774	1	2024-10-01	774
775	2	2024-10-02	775
776	3	2024-10-03	776
777	1	2024-10-04	777
778	2	2024-10-05	778
779	3	2024-10-06	779
780	1	2024-10-07	780
781	2	2024-10-08	781
782	3	2024-10-09	782
783	1	2024-10-10	783
784	2	2024-10-11	784
785	3	2024-10-12	785
786	1	2024-10-13	786
787	2	2024-10-14	787
788	3	2024-10-15	788
789	1	2024-10-16	789
790	2	2024-10-17	790
791	3	2024-10-18	791
792	1	2024-10-19	792
793	2	2024-10-20	793
794	3	2024-10-21	794
795	1	2024-10-22	795
796	2	2024-10-23	796
797	3	2024-10-24	797
798	1	2024-10-25	798
799	2	2024-10-26	799
800	3	2024-10-27	800
801	1	2024-10-28	801
802	2	2024-10-29	802
803	3	2024-10-30	803
804	1	2024-10-31	804
805	2	2024-11-01	805
806	3	2024-11-02	806
807	1	2024-11-03	807
808	2	2024-11-04	808
809	3	2024-11-05	809
810	1	2024-11-06	810
811	2	2024-11-07	811
812	3	2024-11-08	812
813	1	2024-11-09	813
814	2	2024-11-10	814
815	3	2024-11-11	815
816	1	2024-11-12	816
817	2	2024-11-13	817
818	3	2024-11-14	818
819	1	2024-11-15	819
820	2	2024-11-16	820
821	3	2024-11-17	821
822	1	2024-11-18	822
823	2	2024-11-19	823
824	3	2024-11-20	824
825	1	2024-11-21	825
826	2	2024-11-22	826
827	3	2024-11-23	827
828	1	2024-11-24	828
829	2	2024-11-25	829
830	3	2024-11-26	830
831	1	2024-11-27	831
832	2	2024-11-28	832
833	3	2024-11-29	833
834	1	2024-11-30	834
835	2	2024-12-01	835
836	3	2024-12-02	836
837	1	2024-12-03	837
838	2	2024-12-04	838
839	3	2024-12-05	839
840	1	2024-12-06	840
841	2	2024-12-07	841
842	3	2024-12-08	842
843	1	2024-12-09	843
844	2	2024-12-10	844
845	3	2024-12-11	845
846	1	2024-12-12	846
847	2	2024-12-13	847
848	3	2024-12-14	848
849	1	2024-12-15	849
850	2	2024-12-16	850
851	3	2024-12-17	851
852	1	2024-12-18	852
853	2	2024-12-19	853
854	3	2024-12-20	854
855	1	2024-12-21	855
856	2	2024-12-22	856
857	3	2024-12-23	857
858	1	2024-12-24	858
859	2	2024-12-25	859
860	3	2024-12-26	860
861	1	2024-12-27	861
862	2	2024-12-28	862
863	3	2024-12-29	863
864	1	2024-12-30	864
865	2	2024-12-31	865
866	3	2025-01-01	866
867	1	2025-01-02	867
868	2	2025-01-03	868
869	3	2025-01-04	869
870	1	2025-01-05	870
871	2	2025-01-06	871
872	3	2025-01-07	872
873	1	2025-01-08	873
874	2	2025-01-09	874
875	3	2025-01-10	875
876	1	2025-01-11	876
877	2	2025-01-12	877
878	3	2025-01-13	878
879	1	2025-01-14	879
880	2	2025-01-15	880
881	3	2025-01-16	881
882	1	2025-01-17	882
883	2	2025-01-18	883
884	3	2025-01-19	884
885	1	2025-01-20	885
886	2	2025-01-21	886
887	3	2025-01-22	887
888	1	2025-01-23	888
889	2	2025-01-24	889
890	3	2025-01-25	890
891	1	2025-01-26	891
892	2	2025-01-27	892
893	3	2025-01-28	893
894	1	2025-01-29	894
895	2	2025-01-30	895
896	3	2025-01-31	896
897	1	2025-02-01	897
898	2	2025-02-02	898
899	3	2025-02-03	899
900	1	2025-02-04	900
901	2	2025-02-05	901
902	3	2025-02-06	902
903	1	2025-02-07	903
904	2	2025-02-08	904
905	3	2025-02-09	905
906	1	2025-02-10	906
907	2	2025-02-11	907
908	3	2025-02-12	908
909	1	2025-02-13	909
910	2	2025-02-14	910
911	3	2025-02-15	911
912	1	2025-02-16	912
913	2	2025-02-17	913
914	3	2025-02-18	914
915	1	2025-02-19	915
916	2	2025-02-20	916
917	3	2025-02-21	917
918	1	2025-02-22	918
919	2	2025-02-23	919
920	3	2025-02-24	920
921	1	2025-02-25	921
922	2	2025-02-26	922
923	3	2025-02-27	923
924	1	2025-02-28	924
925	2	2025-03-01	925
926	3	2025-03-02	926
927	1	2025-03-03	927
928	2	2025-03-04	928
929	3	2025-03-05	929
930	1	2025-03-06	930
931	2	2025-03-07	931
932	3	2025-03-08	932
933	1	2025-03-09	933
934	2	2025-03-10	934
935	3	2025-03-11	935
936	1	2025-03-12	936
937	2	2025-03-13	937
938	3	2025-03-14	938
939	1	2025-03-15	939
940	2	2025-03-16	940
941	3	2025-03-17	941
942	1	2025-03-18	942
943	2	2025-03-19	943
944	3	2025-03-20	944
945	1	2025-03-21	945
946	2	2025-03-22	946
947	3	2025-03-23	947
948	1	2025-03-24	948
949	2	2025-03-25	949
950	3	2025-03-26	950
951	1	2025-03-27	951
952	2	2025-03-28	952
953	3	2025-03-29	953
954	1	2025-03-30	954
955	2	2025-03-31	955
956	3	2025-04-01	956
957	1	2025-04-02	957
958	2	2025-04-03	958
959	3	2025-04-04	959
960	1	2025-04-05	960
961	2	2025-04-06	961
962	3	2025-04-07	962
963	1	2025-04-08	963
964	2	2025-04-09	964
965	3	2025-04-10	965
966	1	2025-04-11	966
967	2	2025-04-12	967
968	3	2025-04-13	968
969	1	2025-04-14	969
970	2	2025-04-15	970
971	3	2025-04-16	971
972	1	2025-04-17	972
973	2	2025-04-18	973
974	3	2025-04-19	974
975	1	2025-04-20	975
976	2	2025-04-21	976
977	3	2025-04-22	977
978	1	2025-04-23	978
979	2	2025-04-24	979
980	3	2025-04-25	980
981	1	2025-04-26	981
982	2	2025-04-27	982
983	3	2025-04-28	983
984	1	2025-04-29	984
985	2	2025-04-30	985
986	3	2025-05-01	986
987	1	2025-05-02	987
988	2	2025-05-03	988
989	3	2025-05-04	989
990	1	2025-05-05	990
991	2	2025-05-06	991
992	3	2025-05-07	992
993	1	2025-05-08	993
994	2	2025-05-09	994
995	3	2025-05-10	995
996	1	2025-05-11	996
997	2	2025-05-12	997
998	3	2025-05-13	998
999	1	2025-05-14	999
1000	2	2024-01-01	1000
\.
COPY public.stall (id, name, town) FROM stdin;
1	Figs	Turku
2	Honey	Turku
3	Wool	Malmö
\.
COPY shop.categories (id, name) FROM stdin;
\.
COPY shop.competitor_prices (product_id, competitor, price, price_fresh) FROM stdin;
\.
COPY shop.customers (id, name, email, password_hash, company, city, country, signed_up_on, is_test) FROM stdin;
\.
COPY shop.order_lines (order_id, line_number, product_id, quantity, unit_price) FROM stdin;
\.
COPY shop.orders (id, customer_id, ordered_at, shipped_at, status, channel, ship_country, coupon, shipping_fee) FROM stdin;
\.
COPY shop.product_tags (product_id, tag_id) FROM stdin;
\.
COPY shop.products (id, name, category_id, list_price, unit_cost, weight_kg) FROM stdin;
\.
COPY shop.stock_counts (counted_on, warehouse_id, product_id, units) FROM stdin;
\.
COPY shop.tags (id, name) FROM stdin;
\.
COPY shop.warehouses (id, name) FROM stdin;
\.
SELECT pg_catalog.setval('dst.stored_certified_answer_id_seq', 7, true);
ALTER TABLE ONLY "Old Port".ship
    ADD CONSTRAINT ship_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.sale
    ADD CONSTRAINT sale_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.stall
    ADD CONSTRAINT stall_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.categories
    ADD CONSTRAINT categories_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.competitor_prices
    ADD CONSTRAINT competitor_prices_pkey PRIMARY KEY (product_id, competitor);
ALTER TABLE ONLY shop.customers
    ADD CONSTRAINT customers_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.order_lines
    ADD CONSTRAINT order_lines_pkey PRIMARY KEY (order_id, line_number);
ALTER TABLE ONLY shop.orders
    ADD CONSTRAINT orders_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.product_tags
    ADD CONSTRAINT product_tags_pkey PRIMARY KEY (product_id, tag_id);
ALTER TABLE ONLY shop.products
    ADD CONSTRAINT products_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.stock_counts
    ADD CONSTRAINT stock_counts_pkey PRIMARY KEY (counted_on, warehouse_id, product_id);
ALTER TABLE ONLY shop.tags
    ADD CONSTRAINT tags_pkey PRIMARY KEY (id);
ALTER TABLE ONLY shop.warehouses
    ADD CONSTRAINT warehouses_pkey PRIMARY KEY (id);
CREATE INDEX order_lines_product_id_idx ON shop.order_lines USING btree (product_id);
CREATE INDEX orders_customer_id_idx ON shop.orders USING btree (customer_id);
CREATE INDEX orders_ordered_at_idx ON shop.orders USING btree (ordered_at);
ALTER TABLE ONLY public.sale
    ADD CONSTRAINT sale_stall_id_fkey FOREIGN KEY (stall_id) REFERENCES public.stall(id);
ALTER TABLE ONLY shop.competitor_prices
    ADD CONSTRAINT competitor_prices_product_id_fkey FOREIGN KEY (product_id) REFERENCES shop.products(id);
ALTER TABLE ONLY shop.order_lines
    ADD CONSTRAINT order_lines_order_id_fkey FOREIGN KEY (order_id) REFERENCES shop.orders(id);
ALTER TABLE ONLY shop.order_lines
    ADD CONSTRAINT order_lines_product_id_fkey FOREIGN KEY (product_id) REFERENCES shop.products(id);
ALTER TABLE ONLY shop.orders
    ADD CONSTRAINT orders_customer_id_fkey FOREIGN KEY (customer_id) REFERENCES shop.customers(id);
ALTER TABLE ONLY shop.product_tags
    ADD CONSTRAINT product_tags_product_id_fkey FOREIGN KEY (product_id) REFERENCES shop.products(id);
ALTER TABLE ONLY shop.product_tags
    ADD CONSTRAINT product_tags_tag_id_fkey FOREIGN KEY (tag_id) REFERENCES shop.tags(id);
ALTER TABLE ONLY shop.products
    ADD CONSTRAINT products_category_id_fkey FOREIGN KEY (category_id) REFERENCES shop.categories(id);
ALTER TABLE ONLY shop.stock_counts
    ADD CONSTRAINT stock_counts_product_id_fkey FOREIGN KEY (product_id) REFERENCES shop.products(id);
ALTER TABLE ONLY shop.stock_counts
    ADD CONSTRAINT stock_counts_warehouse_id_fkey FOREIGN KEY (warehouse_id) REFERENCES shop.warehouses(id);
GRANT USAGE ON SCHEMA "Old Port" TO author;
GRANT USAGE ON SCHEMA "Old Port" TO pilot;
GRANT ALL ON FUNCTION dst.granted_feeds() TO pg_monitor;
GRANT ALL ON FUNCTION public.dst_apply(files jsonb, dry_run boolean) TO author;
GRANT ALL ON FUNCTION public.dst_certify(trace_id uuid, sql text) TO reviewer;
GRANT ALL ON FUNCTION public.dst_export(lens text) TO author;
GRANT ALL ON FUNCTION public.dst_feed_begin(feed text, key text) TO pg_monitor;
GRANT ALL ON FUNCTION public.dst_feed_end(feed text, ok boolean, reason text) TO pg_monitor;
GRANT ALL ON FUNCTION public.dst_feed_report(feed text, patch jsonb) TO pg_monitor;
GRANT ALL ON FUNCTION public.dst_feed_run(feed text, command text, key text) TO pg_monitor;
GRANT ALL ON FUNCTION public.dst_probe(lens text) TO author;
GRANT ALL ON FUNCTION public.dst_purge(older_than interval) TO reviewer;
GRANT ALL ON FUNCTION public.dst_test(lens text) TO author;
GRANT SELECT ON TABLE "Old Port".berth TO author;
GRANT SELECT ON TABLE "Old Port".berth TO pilot;
GRANT SELECT ON TABLE "Old Port".ship TO author;
GRANT SELECT ON TABLE "Old Port".ship TO pilot;
GRANT INSERT,DELETE,UPDATE ON TABLE dst.briefing TO reviewer;
GRANT SELECT,INSERT,UPDATE ON TABLE dst.certified_answer TO reviewer;
GRANT SELECT,UPDATE ON TABLE dst.review_queue TO reviewer;
