# The known header keys. This file is built into the library, and a club's own file for --schema
# has the same form: see gounki-schema(5).
#
#   pgn, sgf   the key's names in those formats; the first one is written
#   pattern    a PCRE2 pattern for the value, once dates and results are in standard form;
#              a key without one takes any text
#   expect     the pattern in words, for the message
#   severity   of a value that does not fit: note, warning (the default) or error
#   required   yes if every record must have the key
game:
  pgn: Game
gkr:
  pgn: Gkr
  pattern: '^[1-9][0-9]*$'
  expect: a format version, such as 1
  severity: error
white: {pgn: [White, Player 1 Name], sgf: PW}
black: {pgn: [Black, Player 2 Name], sgf: PB}
event: {pgn: Event, sgf: EV}
site: {pgn: Site, sgf: PC}
round: {pgn: Round, sgf: RO}
title: {pgn: Title, sgf: GN}
annotator: {pgn: Annotator, sgf: AN}
source: {pgn: Source, sgf: SO}
time-control: {pgn: TimeControl, sgf: TM}
white-rating:
  pgn: [WhiteElo, WhiteRating, Player 1 Rating]
  sgf: WR
  pattern: &rating '(?i)^(P?\d+([.,]\d+)? ?([kdp]|kyu|dan|pro|ama|段|级|級|단|급)?[*?+]?|NR|ama|[-?]) *$'
  expect: &rank a number or a Go rank, such as 1850 or 3k
black-rating:
  pgn: [BlackElo, BlackRating, Player 2 Rating]
  sgf: BR
  pattern: *rating
  expect: *rank
date:
  pgn: Date
  sgf: DT
  pattern: '^\d{4}(-\d\d){0,2}$'
  expect: a date, such as 2003-04-12, 2003-04 or 2003
result:
  pgn: Result
  sgf: RE
  pattern: '(?is)^(1-0|0-1|1/2-1/2|0-0|\*| *([BW]\+.*|0|Draw|Jigo|Void))$'
  expect: 1-0, 0-1, 1/2-1/2, 0-0 or *, or in Go such as B+3.5 or W+R
termination:
  pgn: Termination
  pattern: '(?i)^(exit|capture|line|count|resignation|time|agreement|repetition|forfeit|adjudication|normal|abandoned|death|emergency|rules infraction|time forfeit|unterminated)$'
  expect: exit, capture, line, count, resignation, time, agreement, repetition, forfeit, adjudication, or one of PGN's
position: {pgn: FEN}
handicap:
  pgn: Handicap
  sgf: HA
  pattern: '(?i)^ *(\d+|none|exit-c-f|first-moves-[23]) *$'
  expect: a number of stones, or in Gounki exit-c-f, first-moves-2 or first-moves-3
rules: {pgn: Rules, sgf: RU}
size:
  pgn: Size
  sgf: SZ
  pattern: '^ *\d+( *[:xX×] *\d+)? *$'
  expect: a board size, such as 19 or 5:7
  severity: error
komi:
  pgn: Komi
  sgf: KM
  pattern: '^ *[-+−–]?(\d+[.,]?\d*|[.,]\d+) *$'
  expect: a number, such as 6.5
