left: snack_sale
right: member
on: snack_sale.member_id = member.id
relationship: many_to_one
verbs: [bought, purchased]
