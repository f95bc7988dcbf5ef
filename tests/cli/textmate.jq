# Prints the tokens of its raw input as "scope text", by the TextMate grammar in $grammar. jq has the
# same regular expressions as TextMate, but counts them wrongly past ASCII, so each is matched as
# text: the part of the line that is done, what is passed over, and the token.

def literal: explode | map(if . < 128 and ([.] | implode | test("\\W")) then [92, .] else [.] end) | add // [] | implode;

def first_match($line; $done):
  (.match // .begin // .end) as $pattern
  | . as $rule
  | $line
  | capture("\\A" + ($done | literal) + "(?<gap>.*?)(?<text>" + $pattern + ")(?<rest>.*)\\z")
  | map_values(. // "") + {rule: $rule};

def scan_line($line; $done):
  (if .open then [{end: .open.end, name: .open.name}] + .open.patterns else $grammar[0].patterns end) as $rules
  | ([$rules[] | first_match($line; $done)] | min_by(.gap | length)) as $found
  | if $found == null then .
    else .tokens += ["\($found.rule.name | rtrimstr(".gounki")) \($found.text)"]
      | .open = (if $found.rule.begin then $found.rule elif $found.rule.end then null else .open end)
      | scan_line($line; $done + $found.gap + $found.text)
    end;

reduce inputs as $line ({open: null, tokens: []}; scan_line($line; "")) | .tokens[]
