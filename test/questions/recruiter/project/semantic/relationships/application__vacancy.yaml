left: application
right: vacancy
on: application.vacancy_id = vacancy.id
relationship: many_to_one
verbs: [applied for, applied to]
