left: check_line
right: menu_item
on: check_line.menu_item_id = menu_item.id
relationship: many_to_one
verbs: [sold, ordered]
