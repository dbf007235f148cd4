models:
  - name: days
    description: Every day from the year of the first sign-up to the year after the last order.
    time_spine:
      standard_granularity_column: day
      custom_granularities: [{name: season}]
    columns:
      - {name: day, granularity: day}
      - {name: season, description: 'The selling season, such as "2024 Summer".'}
