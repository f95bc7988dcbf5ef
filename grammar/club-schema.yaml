# A worked example of a club's own rules for headers, for --schema: see gounki-schema(5).
white: {required: yes, severity: error}
black: {required: yes, severity: error}
date:
  required: yes
  pattern: '^\d{4}-\d\d-\d\d$'
  expect: a whole date, such as 2003-04-12
table:
  pgn: Board
  pattern: '^[1-9]\d?$'
  expect: a table number from 1 to 99
