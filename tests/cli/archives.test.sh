# shellcheck shell=bash
# Zip, tar and other archives as inputs.

CONTAINERS=$ROOT/tests/data/containers

make_games() {
    need zip
    mkdir -p games/go
    cp "$GAME" games/a.gkr
    cp "$SAMPLES/pente.gkr" games/b.gkr
    gounki-convert --to sgf "$SAMPLES"/go-9x9* >games/go/c.sgf
    gounki-convert games >expected
}

# damage FILE OFFSET: overwrites four bytes.
damage() {
    printf 'XXXX' | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

test_every_kind_of_archive_gives_what_its_folder_gives() {
    make_games
    local files=(games/a.gkr games/b.gkr games/go/c.sgf)
    zip -q games.zip "${files[@]}"
    zip -q - "${files[@]}" | cat >streamed.zip
    zip -qfz zip64.zip "${files[@]}"
    tar cf games.tar "${files[@]}"
    local archives=(*.zip games.tar)
    for packer in gzip bzip2 xz lzma zstd lz4 lzip compress; do
        command -v $packer >/dev/null || continue
        $packer -c <games.tar >packed.$packer
        archives+=("packed.$packer")
    done
    for archive in "${archives[@]}"; do
        gounki-convert "$archive" | cmp - expected
        gounki-convert <"$archive" | cmp - expected
        dd if="$archive" bs=100 status=none | gounki-convert | cmp - expected
    done
    gounki-convert "$CONTAINERS/pente.7z" | cmp - <(gounki-convert games/b.gkr)
    gounki-convert < <(cat "$CONTAINERS/pente.7z") | cmp - <(gounki-convert games/b.gkr)
}

test_a_compressed_file_keeps_its_name() {
    need xz
    mkdir club
    printf '1. c1-b1+ a8-a5 *\n' | xz >club/game.gkr.xz
    run 1 gounki-check club
    has out 'club/game.gkr.xz:1:11: error'
    xz <"$GAMES" | head -c 20000 >cut.xz || true
    run 2 gounki-check cut.xz
    has err 'cut.xz: it is damaged or cut short'
}

test_members_are_named_through_every_level_and_can_be_picked_by_that_name() {
    make_games
    printf '1. c1-b1+ a8-a5 *\n' | gzip >games/wrong.gkr.gz
    tar czf inner.tgz games
    zip -q 'outer (1).zip' inner.tgz games/a.gkr
    run 1 gounki-check 'outer (1).zip'
    has out 'outer (1).zip(inner.tgz)(games/wrong.gkr.gz):1:11: error'
    has err '5 records'
    gounki-convert 'outer (1).zip(inner.tgz)(games/b.gkr)' | cmp - <(gounki-convert games/b.gkr)
    run 1 gounki-check 'outer (1).zip(inner.tgz)'
    has err '4 records'
    run 2 gounki-check 'outer (1).zip(nothing.gkr)'
    has err 'no member of this name'
    run 2 gounki-convert --record 2 'outer (1).zip'
    has err 'there is no record 2'
}

test_filters_treat_an_archive_as_they_treat_a_folder() {
    make_games
    cp games/go/c.sgf games/go/d.sgf
    zip -q go.zip games/go/[cd].sgf
    gounki-grep --valid go.zip | cmp - <(gounki-grep --valid games/go)
    gounki-sort go.zip | cmp - <(gounki-sort games/go)
    gounki-uniq -q go.zip | cmp - <(gounki-uniq -q games/go)
    equal "$(gounki-grep -c --valid go.zip | paste -sd' ')" 'go.zip(games/go/c.sgf):1 go.zip(games/go/d.sgf):1'
    equal "$(gounki-grep --valid < <(cat go.zip) | gounki-grep -c --valid)" 2
}

test_many_members_give_the_same_on_several_threads() {
    need zip
    mkdir games
    gounki-convert -o 'games/%03d.gkr' "$GAMES"
    cp "$GAMES" games/250-all.gkr
    zip -q games.zip games/*
    gounki-convert -j1 games.zip >one
    gounki-convert -j3 games.zip | cmp - one
    gounki-convert games/* | cmp - one
}

test_what_macos_and_windows_add_to_a_zip_is_understood() {
    need zip
    mkdir -p __MACOSX/club club
    printf '\0\5\26\7' | tee __MACOSX/club/._a.gkr club/.DS_Store >club/Thumbs.db
    printf '1. c1-b1+ a8-a5 *\n' | tee $'club/Zo\x82.gkr' >club/Léa.GKR
    LC_ALL=C zip -qr club.zip club __MACOSX
    LC_ALL=C run 1 gounki-check --verbose club.zip
    has out 'club.zip(club/Zoé.gkr):1:11'
    has out 'club.zip(club/Léa.GKR):1:11'
    has err 'club.zip(club/Thumbs.db): passed over'
    has err '2 errors, 0 warnings, 1 file passed over'
}

test_the_rejects_of_a_member_can_be_read_again() {
    need zip
    mkdir club
    echo '1. c1-b1+ a8-a5 *' | tee club/a.gkr >b.pgn
    zip -q games.zip club/a.gkr b.pgn
    { printf 'Content-Type: text/plain\n\n' && cat b.pgn; } >mail.eml
    run 1 gounki-convert --rejects wrong games.zip mail.eml
    equal "$(cd wrong && echo *)" 'a.gkr games.zip-b.pgn mail.eml-body.txt'
    run 1 gounki-check wrong
    has err '3 errors'
}

test_include_chooses_members_too() {
    make_games
    cp games/a.gkr games/a.rec
    mkdir club
    zip -qr club/games.zip games
    gounki-grep -l --valid --include '*.rec' club/games.zip >out
    equal "$(cat out)" 'club/games.zip(games/a.rec)'
    equal "$(gounki-grep -l --valid --include '*.zip' club | wc -l)" 3
}

test_a_damaged_or_encrypted_member_is_an_error_and_the_others_are_read() {
    make_games
    zip -qX games.zip games/a.gkr games/b.gkr
    zip -qP secret games.zip games/go/c.sgf
    run 2 gounki-check games.zip
    has err 'games.zip(games/go/c.sgf): it is encrypted'
    has err '2 records'
    for method in -0 -9; do
        zip -qX $method damaged$method.zip games/a.gkr games/b.gkr
        damage damaged$method.zip 60
        run 2 gounki-convert damaged$method.zip
        has err "damaged$method.zip(games/a.gkr): it is damaged"
        has out 'game: pente'
    done
    zip -qX whole.zip games/a.gkr games/b.gkr games/go/c.sgf
    cp whole.zip header.zip
    damage header.zip "$(grep -abo $'PK\3\4' whole.zip | sed -n '2s/:.*//p')"
    run 2 gounki-check header.zip
    has err 'members may be missing'
    has err '2 records'
    head -c -30 whole.zip >cut.zip
    run 2 gounki-check cut.zip
    has err '3 records'
}

test_the_checksum_after_a_tar_archive_is_verified() {
    make_games
    tar czf games.tgz games
    damage games.tgz $(($(wc -c <games.tgz) - 8))
    run 2 gounki-check games.tgz
    has err 'games.tgz: the gzip data is damaged'
}

test_an_archive_with_no_record_is_not_clean() {
    need zip
    mkdir club
    echo picture >photo.jpg
    zip -q club/photos.zip photo.jpg
    run 0 gounki-check --strict club
    has err '0 records, 0 plies, 0 errors, 0 warnings, 1 file passed over'
    printf 'PK\3\4 more' >short.zip
    printf 'Rar!\32\7\0' >games.rar
    run 2 gounki-check short.zip games.rar
    has err 'short.zip: this archive is damaged or cut short'
    has err 'games.rar: this is a rar archive: unpack it first'
}

test_a_container_is_never_rewritten() {
    need zip
    printf '1.c1-b1 a8-b7 *\n' >a.gkr
    zip -q games.zip a.gkr
    cp games.zip before
    for command in 'fmt -w' 'repair -w' 'fmt -o games.zip' 'convert -o games.zip' 'sort -o games.zip' 'uniq -o games.zip'; do
        # shellcheck disable=SC2086 # several words
        run 2 gounki $command games.zip
        has err 'never rewritten'
        cmp games.zip before
    done
    run 2 gounki-fmt -w 'games.zip(a.gkr)'
    equal "$(echo *)" 'a.gkr before err games.zip out'
}

test_a_file_is_repaired_in_place_with_sheets_from_an_archive() {
    need zip
    printf '1. b2-b3 e7-e6 2. b3-b4 *\n' >black.gkr
    printf '1. b2-b3 e7-e6 2. b3-b6 *\n' >white.gkr
    zip -q sheets.zip black.gkr
    run 0 gounki-repair -w --with sheets.zip white.gkr
    has white.gkr '2. b3-b4'
}

test_archives_past_a_limit_are_refused() {
    need zip
    truncate -s 90M zeros.sgf
    cp "$GAME" a.gkr
    zip -q zeros.zip zeros.sgf a.gkr
    run 2 gounki-check zeros.zip
    has err 'zeros.zip(zeros.sgf): it unpacks to more than the limit'
    has err '1 record,'
    # With its directory cut off, a zip does not say how large it is. The padding must not buy it room.
    head -c 2000000 /dev/urandom >padding.bin
    zip -q - zeros.sgf padding.bin | head -c -30 >cut.zip
    run 2 gounki-check cut.zip
    has err 'cut.zip(zeros.sgf): it unpacks to more than the limit'
    truncate -s 3G hole.sgf
    tar cSf hole.tar hole.sgf a.gkr
    run 2 gounki-check hole.tar
    has err 'hole.tar(hole.sgf): it unpacks to more than the limit of 1 GiB'
    has err '1 record,'
    mv zeros.sgf zeros.bin
    tar c zeros.bin | gzip | gzip | run 2 gounki-check
    has err 'it unpacks to more than the limit'
    zip -q 1.zip a.gkr
    for level in 2 3 4 5 6 7 8 9; do zip -q $level.zip $((level - 1)).zip; done
    run 0 gounki-check 8.zip
    run 2 gounki-check 9.zip
    has err 'nested more than 8 deep'
}

test_an_archive_that_hides_its_size_is_refused_before_its_records_are_read() {
    need zip
    seq 30000 | sed "c c1-b1 {$(repeat 900 a)} *" >1.gkr
    zip -q 1.zip 1.gkr
    for number in 2 3 4; do ln 1.zip $number.zip && ln 1.gkr $number.gkr; done
    zip -q0 nested.zip ./?.zip
    tar c --hard-dereference ./?.gkr | gzip >games.tar.gz
    for file in nested.zip games.tar.gz; do
        run 2 gounki-check $file
        has err 'it unpacks to more than the limit'
        equal "$(($(sed -n 's/^\([0-9]*\) records\?,.*/\1/p' err) < 10000))" 1
    done
    # One that is measured and found within the limit is read whole, and each of its files once.
    echo x >note.pdf
    tar c 1.gkr note.pdf | gzip >fits.tar.gz
    run 0 gounki-check fits.tar.gz
    equal "$(cat err)" '30000 records, 30000 plies, 0 errors, 0 warnings, 1 file passed over'
}

test_the_directory_of_an_inner_zip_is_not_taken_for_that_of_a_cut_one() {
    need zip
    cp "$GAME" a.gkr
    zip -q inner.zip a.gkr
    zip -q0 outer.zip a.gkr inner.zip
    head -c -30 outer.zip >cut.zip
    run 2 gounki-check cut.zip
    has err 'members may be missing'
    has err '2 records,'
    cat inner.zip inner.zip | run 2 gounki-check
    has err 'members may be missing'
}

test_a_tool_without_the_module_says_so_and_reads_other_files() {
    mkdir bin
    cp "$BUILD/bin/gounki-check" bin
    run 2 bin/gounki-check "$CONTAINERS/open.xlsx" "$GAME"
    has err 'lib/gounki/containers.so'
    has err '1 record,'
}

test_an_article_takes_games_from_containers() {
    cp "$CONTAINERS"/{open.ods,two.mbox} .
    # shellcheck disable=SC2016 # Markdown
    printf '```gounki-book\nfile: %s\n```\n\n' 'open.ods(R1 A-B)' two.mbox >bulletin.md
    run 0 gounki-check bulletin.md
    has err '3 records, 48 plies, 0 errors'
    mkdir inner
    sed 's|file: |&../|' bulletin.md >inner/bulletin.md
    run 1 gounki-check inner/bulletin.md
    equal "$(grep -c "lies outside the article's folder" out)" 2
}
