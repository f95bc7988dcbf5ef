# shellcheck shell=bash
# The web page, in a real browser.

test_page_steps_in_chromium() {
    need_drawing
    need chromium
    cat >game.gkr <<'RECORD'
---
white: </script><script>document.title = 1</script>
black: Averyveryveryveryveryveryveryveryveryveryveryveryverylongnamewithoutaspace
event: A & B
---
1. c1-b1+ a8-b7+ (1... h8-h7+ {A comment.} 2. g1-g2+ {[%diagram] [%cal Gb2b4]}) 2. b1-b2+ *
RECORD
    gounki-book -o book.html game.gkr
    cp "$ROOT/tests/publish/drive.js" .
    echo '<!DOCTYPE html><meta charset="utf-8"><pre></pre><script src="drive.js"></script>' >drive.html
    local flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update --user-data-dir="$PWD/profile"
        --allow-file-access-from-files --virtual-time-budget=20000)
    [ "$(id -u)" != 0 ] || flags+=(--no-sandbox)
    run 0 chromium "${flags[@]}" --dump-dom "file://$PWD/drive.html"
    equal "$(sed -n 's/^saw //p' out)" 'loaded: Start
ArrowRight: 1. c1-b1+
ArrowRight: 1... a8-b7+
ArrowDown: 1... h8-h7+
ArrowRight: 2. g1-g2+
ArrowLeft: 1... h8-h7+
ArrowUp: 1... a8-b7+
click: 2. g1-g2+
current: 2. g1-g2+
as its diagram: true
Home: Start
as at first: true
choice: 1... h8-h7+
Home: Start
End: 2. b1-b2+
scripts: 3, title: A &amp; B
phone: fits true, board true, buttons true
no scripts: fits true, board true, buttons false'
}
