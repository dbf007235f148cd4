left: candidate_skill
right: candidate
on: candidate_skill.candidate_id = candidate.id
relationship: many_to_one
