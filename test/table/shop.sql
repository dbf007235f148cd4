-- The demo shop twice: as a lens's table, and joined by hand.
SELECT FROM dst_apply(dst_export() || jsonb_build_object('lenses/whole/lens.yaml', $$
name: whole
timezone: Europe/Helsinki
select: {entities: [orders, order_lines, customers, products, categories, product_tags, tags]}
$$));
SELECT FROM dst_create_table('whole', 'whole');

-- A line comes once for each of its tags.
CREATE TABLE by_hand AS
SELECT o.ordered_at AT TIME ZONE 'Europe/Helsinki' AS time,
       o.shipped_at AT TIME ZONE 'UTC' AT TIME ZONE 'Europe/Helsinki' AS shipped_at,
       o.status::text, o.channel, o.ship_country::text, o.coupon, c.city, c.country::text, c.signed_up_on,
       CASE WHEN p.list_price < 50 THEN 'budget' WHEN p.list_price < 200 THEN 'standard' ELSE 'premium' END AS price_band,
       k.name AS categories_name, t.name AS tags_name,
       o.id AS order_id, o.customer_id, o.shipping_fee, l.quantity, l.quantity * l.unit_price AS amount,
       o.id * 100 + l.line_number AS line_id
FROM shop.orders o
JOIN shop.order_lines l ON l.order_id = o.id
JOIN shop.products p ON p.id = l.product_id
LEFT JOIN shop.customers c ON c.id = o.customer_id
LEFT JOIN shop.categories k ON k.id = p.category_id
LEFT JOIN shop.product_tags pt ON pt.product_id = p.id
LEFT JOIN shop.tags t ON t.id = pt.tag_id
WHERE c.is_test IS NOT TRUE;

CREATE TABLE regions (code text PRIMARY KEY, region text);
INSERT INTO regions VALUES ('FI', 'north'), ('SE', 'north'), ('DE', 'middle'), ('PL', 'middle'), ('US', NULL), ('JP', 'east');
ANALYZE by_hand, regions;
