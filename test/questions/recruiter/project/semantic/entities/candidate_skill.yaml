name: candidate_skill
grain: one row for each skill of a candidate
source: {table: recruiter.candidate_skills}
fields: [{name: candidate_id}, {name: skill_id}]
