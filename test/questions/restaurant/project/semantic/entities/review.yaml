name: review
source: {table: restaurant.reviews}
display: reference
default_time_field: posted_on
fields:
  - {name: id}
  - {name: reference}
  - {name: site_id}
  - {name: guest_id}
  - {name: rating, aliases: [stars, score], unit: stars, description: From 1 to 5.}
  - {name: posted_on, verbs: [posted, written]}
  - {name: replied_on, aliases: [reply date], verbs: [replied, answered, responded]}
dimensions: [{name: platform}]
metrics:
  - {name: review_count, agg: count}
  - {name: average_rating, aliases: [review score], agg: avg, expr: review.rating, better: higher}
  - {name: response_time, aliases: [time to reply], agg: avg, expr: review.replied_on - review.posted_on, unit: days, better: lower}
