# A worked example of a club's own spelling: see gounki-spelling(5).
#
#   c1 vers b1        d6 prend c5        d7 sème c7/d6        h7 sort        e6 sème d7/c8 et sort
#
# Write it with --spelling, and read it with --read-spelling. In each list the first rule whose
# pattern matches is used, and {name} in its template stands for the group of that name.
name: French words
game: gounki

# A pattern is matched against a whole action in the base spelling. An action that no rule matches,
# such as a skipped turn, is written in the base spelling.
base: standard
write:
  - pattern: '(?<from>..)-OUT'
    template: '{from} sort'
  - pattern: '(?<from>..)-(?<to>..)\+?'
    template: '{from} vers {to}'
  - pattern: '(?<from>..)x(?<to>..)'
    template: '{from} prend {to}'
  - pattern: '(?<from>..)\*OUT'
    template: '{from} sème et sort'
  - pattern: '(?<from>..)\*(?<a>..)\+?,OUT'
    template: '{from} sème {a} et sort'
  - pattern: '(?<from>..)\*(?<a>..)\+?,(?<b>..)\+?,OUT'
    template: '{from} sème {a}/{b} et sort'
  - pattern: '(?<from>..)\*(?<a>..)\+?,(?<b>..)\+?'
    template: '{from} sème {a}/{b}'
  - pattern: '(?<from>..)\*(?<a>..)\+?,(?<b>..)\+?,(?<c>..)\+?'
    template: '{from} sème {a}/{b}/{c}'

# A pattern is matched where an action is due, and its template gives that action in any built-in
# spelling. Text that no rule matches is read as usual.
read:
  - pattern: '(?i)(?<from>[a-h][1-8])\s+sort\b'
    template: '{from}-OUT'
  - pattern: '(?i)(?<from>[a-h][1-8])\s+vers\s+(?<to>[a-h][1-8])\b'
    template: '{from}-{to}'
  - pattern: '(?i)(?<from>[a-h][1-8])\s+prend\s+(?<to>[a-h][1-8])\b'
    template: '{from}x{to}'
  - pattern: '(?i)(?<from>[a-h][1-8])\s+s[èe]me\s+et\s+sort\b'
    template: '{from}*OUT'
  - pattern: '(?i)(?<from>[a-h][1-8])\s+s[èe]me\s+(?<a>[a-h][1-8])\s+et\s+sort\b'
    template: '{from}*{a},OUT'
  - pattern: '(?i)(?<from>[a-h][1-8])\s+s[èe]me\s+(?<a>[a-h][1-8])/(?<b>[a-h][1-8])\s+et\s+sort\b'
    template: '{from}*{a},{b},OUT'
  - pattern: '(?i)(?<from>[a-h][1-8])\s+s[èe]me\s+(?<a>[a-h][1-8])/(?<b>[a-h][1-8])/(?<c>[a-h][1-8])\b'
    template: '{from}*{a},{b},{c}'
  - pattern: '(?i)(?<from>[a-h][1-8])\s+s[èe]me\s+(?<a>[a-h][1-8])/(?<b>[a-h][1-8])\b'
    template: '{from}*{a},{b}'
