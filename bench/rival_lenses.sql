-- Applies :lenses lenses over the invoices and clients of wide_schema.sql. Each defines "notable" in
-- its own way, so no two are alike, and all give a question without that word the same SQL.
SELECT count(*) AS applied FROM dst_apply((
  SELECT jsonb_object_agg(path, content)
  FROM (SELECT path, content
        FROM jsonb_each_text(dst_draft('wide')::jsonb) AS drafted (path, content)
        WHERE path LIKE 'semantic/%'
        UNION ALL
        SELECT path, content
        FROM generate_series(1, :lenses) AS n,
             LATERAL (VALUES
               (format('lenses/team%s/lens.yaml', n),
                format('{name: team%s, select: {entities: [invoice, client]}}', n)),
               (format('lenses/team%s/definitions/notable.md', n),
                format(E'---\nterm: notable\nabout: invoice\nsql: invoice.amount > %s\n---\n', n))
             ) AS own (path, content)) AS files)) \gset
