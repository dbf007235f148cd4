left: return
right: order_line
on: return.line_id = order_line.id
relationship: many_to_one
verbs: [returned, sent back]
