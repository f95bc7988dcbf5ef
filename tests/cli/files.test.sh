# shellcheck shell=bash
# No command destroys the only copy.
# shellcheck disable=SC2086 # a command line is several words

# Sets COMMANDS to every tool that was built, and to their other kinds of output.
list_commands() {
    COMMANDS=('gounki-grep -c' 'gounki-grep -l' 'gounki-uniq -d' 'gounki-fmt --check' 'gounki-check --to sarif'
        'gounki-convert --to csv' 'gounki-convert --to markdown' 'gounki-moves --random 1 --ply 0')
    for program in "$BUILD"/bin/gounki-*; do
        case ${program##*/} in
        gounki-diagram) COMMANDS+=('gounki-diagram --to text') ;;
        gounki-book) COMMANDS+=('gounki-book --to html') ;;
        gounki-analyse) COMMANDS+=('gounki-analyse --nodes 1') ;;
        gounki-engine | gounki-lsp | gounki-match | gounki-pandoc) ;; # they take no files
        gounki-solve) COMMANDS+=('gounki-solve --to text' 'gounki-solve --annotate') ;;
        *) COMMANDS+=("${program##*/}") ;;
        esac
    done
}

make_folder() {
    rm -rf club && mkdir club
    printf -- '---\nwhite: Ann\n---\nb2b3 {first} g7g6 *\n' >club/a.gkr
    printf -- '---\nwhite: Bob\n---\nd2d3 {second} *\n' >club/b.gkr
}

# Each record's player, moves and comments, without those that gounki-analyse adds.
summary() {
    as_json '[.meta.white, (.moves[] | .move, (.comments[]? | select(startswith("[%eval") | not)))] | join(" ")' "$@" | paste -sd,
}

# attempt COMMAND: runs it in a shell, with room for no endless output, and sets $status.
attempt() {
    status=0
    bash -c "ulimit -f 1000; $1" >out 2>err || status=$?
}

test_no_tool_loses_or_repeats_a_record_of_an_input_that_is_its_output() {
    local a='Ann b2-b3 first g7-g6' b='Bob d2-d3 second' replaced=0 status
    list_commands
    for command in "${COMMANDS[@]}"; do
        echo "$command" >&2
        for line in '-o club/a.gkr club/a.gkr' '-o link.gkr - <club/a.gkr' '-o club/a.gkr club'; do
            make_folder
            ln -sf club/a.gkr link.gkr
            cp club/a.gkr before
            attempt "$command $line"
            if [ $status = 2 ]; then
                has err 'is an input'
                cmp before club/a.gkr
            else
                equal "$status $(summary club/a.gkr)" "0 $a$([[ $line != *club ]] || echo ",$b")"
                replaced=$((replaced + 1))
            fi
        done
        for line in 'club/a.gkr >>club/a.gkr' '<club/a.gkr >>club/a.gkr'; do
            make_folder
            attempt "$command $line"
            equal $status 2
            has err 'this input is also standard output'
            cmp before club/a.gkr
        done
        attempt "$command club >>club/a.gkr"
        equal $status 2
        has err 'club/a.gkr: this input is also standard output'
        cmp -s before club/a.gkr || equal "$(summary club/a.gkr)" "$a,$b"

        make_folder
        attempt "$command club"
        mv out wanted
        attempt "$command club >club/out.gkr"
        equal $status 2
        has err 'club/out.gkr: this input is also standard output'
        [[ $command == *sarif || $command == *-c ]] || cmp wanted club/out.gkr
        rm club/out.gkr
        attempt "$command -o club/out.gkr club"
        cmp wanted club/out.gkr
    done
    [ $replaced -ge 12 ]
}

test_no_tool_touches_an_old_file_after_trouble() {
    list_commands
    for command in "${COMMANDS[@]}"; do
        [[ $command != *sarif ]] || continue
        echo old >old.gkr
        run 2 $command -o old.gkr "$GAME" missing
        equal "$(cat old.gkr)" old
    done
    equal "$(shopt -s dotglob && echo *)" 'err old.gkr out'
}

test_standard_error_is_not_read_either() {
    make_folder
    local status
    attempt 'gounki-convert club 2>club/log.txt'
    equal "$status $(cat club/log.txt)" '2 gounki-convert: club/log.txt: this input is also standard error'
    has out Bob
}

test_the_files_of_options_are_not_replaced() {
    cp "$ROOT/grammar/club-schema.yaml" "$ROOT/grammar/spellings/french.yaml" "$ROOT/grammar/languages/fr.yaml" .
    cksum ./*.yaml >before
    run 2 gounki-convert --schema club-schema.yaml -o club-schema.yaml "$GAME"
    run 2 gounki-fmt --read-spelling french.yaml -o french.yaml "$GAME"
    run 2 gounki-moves --random 1 --spelling french.yaml -o french.yaml
    run 2 sh -c 'gounki-moves --random 1 --spelling french.yaml >>french.yaml'
    run 2 gounki-match --nodes 1 --engine gounki-engine --engine gounki-engine --read-spelling french.yaml -o french.yaml
    has err 'french.yaml is an input'
    for tool in 'solve --depth 1' 'analyse --nodes 10'; do
        run 2 gounki-$tool --language fr.yaml -o fr.yaml "$GAME"
        has err 'fr.yaml is an input'
    done
    cksum ./*.yaml | cmp - before
}

# spared FILE COMMAND...: with -o FILE FILE after it, it exits 2 and leaves the file alone.
spared() {
    cp "$1" before
    run 2 "${@:2}" -o "$1" "$1"
    has err "$1 is not replaced"
    cmp before "$1"
}

test_records_replace_an_input_only_with_all_that_it_held() {
    printf 'Club night\n\n1. b2-b3 *\n' >titled.gkr
    printf 'cl-b1 a8-b7\ng2-h3 h7-g6 1-0\n' >slip.txt
    printf '(;GM[1];B[aa])\nPlayed by Ann\n' >after.sgf
    cp "$SAMPLES/annotated.gkr" notes.gkr
    spared titled.gkr gounki-convert
    spared titled.gkr gounki-grep --player nobody
    spared slip.txt gounki-convert
    spared after.sgf gounki-convert
    spared notes.gkr gounki-convert --to paris
    spared notes.gkr gounki-grep --to paris
    run 0 gounki-fmt -o titled.gkr titled.gkr
    has titled.gkr 'Club night'
    # What another input loses is still in that input.
    run 0 gounki-convert -o notes.gkr notes.gkr titled.gkr
    equal "$(as_json .result notes.gkr | wc -l)" 2
}

test_a_record_past_a_limit_is_not_filtered_away() {
    { echo '1. b2-b3 *' && printf '1. d2-d3 {' && repeat 300000 "$(repeat 60 x)" && printf '} *\n'; } >large.gkr
    spared large.gkr gounki-grep --valid
    spared large.gkr gounki-grep --moves b2
    printf '1. b2-b3 *\n1. d2-d5 *\n' >wrong.gkr
    spared wrong.gkr gounki-grep --moves b2
    run 0 gounki-grep --valid -o wrong.gkr wrong.gkr
    equal "$(cat wrong.gkr)" '1. b2-b3 *'
}

test_a_numbered_file_replaces_its_input_last() {
    printf '1. b2-b3 *\n1. d2-d5 *\n' | tee before >g1.gkr
    run 2 gounki-convert -o 'g%d.gkr' g1.gkr
    cmp before g1.gkr
    run 2 gounki-replay -o 'g%d.gkr' g1.gkr
    cmp before g1.gkr
    printf '1. b2-b3 *\n1. d2-d3 *\n' >g1.gkr
    run 0 gounki-convert -o 'g%d.gkr' g1.gkr
    equal "$(cat g1.gkr)/$(cat g2.gkr)" '1. b2-b3 */1. d2-d3 *'
}

# The tool waits on the pipe, so the other writer surely comes in the middle of its run.
test_a_change_by_another_writer_stays() {
    mkfifo pipe
    for command in 'gounki-fmt -w pipe game.gkr' 'gounki-convert -o game.gkr game.gkr pipe' 'gounki-convert -o game.gkr pipe'; do
        for change in 'echo "d2d3 *" >>game.gkr' 'echo "f2f3 *" >new && mv new game.gkr' 'echo "h2h3 *" >game.gkr'; do
            echo 'b2b3 *' >game.gkr
            touch -d yesterday game.gkr
            $command 2>err &
            exec 3>pipe
            sh -c "$change"
            cp game.gkr wanted
            exec 3>&-
            run_status=0
            wait $! || run_status=$?
            equal $run_status 2
            has err 'game.gkr is not replaced: another program has changed it'
            cmp wanted game.gkr
        done
    done
}

test_attributes_stay_and_hard_links_are_split() {
    need setfattr
    echo 'b2b3 *' >game.gkr
    ln game.gkr link.gkr
    ln game.gkr third.gkr
    setfattr -n user.shelf -v 12 game.gkr 2>err || skip "this file system has no extended attributes"
    run 0 gounki-fmt -w game.gkr third.gkr
    equal "$(getfattr --only-values -n user.shelf game.gkr)" 12
    equal "$(grep -h . game.gkr third.gkr link.gkr | paste -sd/)" '1. b2-b3 */1. b2-b3 */b2b3 *'
}

test_a_tidy_file_needs_no_room_and_no_right_to_write() {
    mkdir shelf
    cp "$GAMES" shelf/tidy.gkr
    gounki-fmt -w shelf
    touch -d 2020-01-01 shelf
    chmod -R a-w shelf
    run 0 gounki-fmt -w shelf
    equal "$(date -r shelf +%F)" 2020-01-01
    chmod -R u+w shelf
    { cat shelf/tidy.gkr && echo 'b2b3 *'; } >late.gkr
    { cat shelf/tidy.gkr && printf '\n\n'; } >longer.gkr
    run 0 gounki-fmt -w late.gkr longer.gkr
    cmp late.gkr <(cat shelf/tidy.gkr && printf '1. b2-b3 *\n\n')
    cmp longer.gkr shelf/tidy.gkr
}

test_a_file_that_cannot_be_rewritten_costs_only_itself() {
    sed 's/-\([a-h]\)/ \1/g' "$GAMES" | tee before >a.gkr
    echo 'b2b3 *' >b.gkr
    run 2 bash -c 'ulimit -f 100; gounki-fmt -w a.gkr b.gkr'
    cmp before a.gkr
    equal "$(cat b.gkr)" '1. b2-b3 *'
}

test_reports_for_ci_hold_an_input_that_cannot_be_read() {
    echo old | tee report.xml >report.sarif
    run 2 gounki-check -o report.xml "$GAME" 'a&b.gkr'
    has report.xml 'tests="2" failures="0" errors="1"'
    has report.xml '<testcase classname="a&amp;b.gkr" name="reading"><error type="unreadable" message="No such file or directory"/>'
    gzip <"$GAMES" | head -c 3000 >cut.gz || true
    run 2 gounki-check -o report.sarif missing cut.gz
    equal "$(jq -c '.runs[0].invocations[0] | [.executionSuccessful, .toolExecutionNotifications[].locations[0].physicalLocation.artifactLocation.uri]' report.sarif)" '[false,"missing","cut.gz"]'
    run 2 gounki-check --to github missing
    equal "$(cat out)" '::error file=missing,title=unreadable::No such file or directory'
}

test_sarif_doubles_braces_and_describes_its_rules() {
    run 1 gounki-check --to sarif <<<'1. b2-b3 } *'
    jq -r '.runs[0].results[0].message.text' out | has - "'}}'"
    equal "$(jq -c '.runs[0] | [.invocations[0].executionSuccessful, (.tool.driver.rules[0] | .id, (.fullDescription.text, .help.text | length > 50))]' out)" '[true,"syntax",true,true]'
}
