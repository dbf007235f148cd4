use_when:
  - return rate by country
  - gross profit by category last year
