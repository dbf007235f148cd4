-- What each request gives. Rows that tie may come in any order, and a sum of floats may too.
SELECT body, response -> 'status', response -> 'reason', response -> 'confidence',
       (SELECT jsonb_agg(line ORDER BY line)
        FROM jsonb_array_elements(response -> 'rows') AS given (cells),
             LATERAL (SELECT jsonb_agg(CASE jsonb_typeof(cell) WHEN 'number' THEN to_jsonb(round(cell::numeric, 8))
                                       ELSE cell END)
                      FROM jsonb_array_elements(cells) AS cell) AS rounded (line)),
       CASE WHEN response ->> 'status' <> 'answered' THEN response -> 'answer' END
FROM request, to_jsonb(dst_query(body::jsonb, lens, '2025-03-13 12:00Z')) AS response;
