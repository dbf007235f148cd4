left: candidate_skill
right: skill
on: candidate_skill.skill_id = skill.id
relationship: many_to_one
verbs: [knows, skilled in]
