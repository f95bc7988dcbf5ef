" Game records in the native notation, with a YAML header or PGN's tags: see gounki-record(5).
if exists('b:current_syntax')
  finish
endif

syntax case ignore
syntax spell notoplevel

" Where two patterns start at one place, the later one wins.
syntax match gounkiMove "\%([sc□○■●]\{1,3}\|[bw]:\)\=\a\{1,2}\d\{1,2}\%(\d\)\@!+\=#\="
syntax match gounkiMove "\%([bw]:\)\=\<pass\>\|\<[lr]\d\+[ud]\d\+\|[sc□○■●]\=OUT\>"
syntax match gounkiSign "[-–—×*+,]\|x\ze\s*\%([a-h][1-8]\|OUT\)"
syntax match gounkiMove "--\ze\%([^-]\|$\)"
syntax match gounkiNumber "\<\d\+\s*\%(\.\+\|…\)"
syntax match gounkiGlyph "[!?]\{1,2}\|\$\d\+"
syntax match gounkiBracket "[()]"
syntax match gounkiResult "\<\%(1\s*[-–]\s*0\|0\s*[-–]\s*[01]\|1/2\s*[-–]\s*1/2\)\>"
syntax match gounkiResult "\<[bw]+[[:alnum:].]*\|\<\%(Draw\|Jigo\|Void\)\>"
syntax match gounkiResult "\S\@1<!\*\%(\s*[sc□○■●]\=\%([a-h][1-8]\|OUT\)\)\@!"

syntax match gounkiEscape "\\[}\\[-]" contained
syntax match gounkiCommand "\[%\a\%([^][}\\]\|\\.\|\[\%(\\.\|[^]}\\]\)*\]\)*\]" contained
syntax region gounkiComment start="{" skip="\\." end="}" end="^\ze---\n[[:alnum:]_-]\+:\%( \|$\)"
      \ contains=gounkiEscape,gounkiCommand,@Spell
syntax match gounkiComment ";.*" contains=gounkiCommand,@Spell
syntax match gounkiComment "^%.*"

syntax match gounkiTag /\[\s*[[:alnum:]][[:alnum:] _.+#=:-]*"\%(\\.\|[^"\\]\)*"\s*\]/
      \ contains=gounkiTagName,gounkiValue
syntax match gounkiTagName /[[:alnum:]][^"]*\ze"/ contained
syntax match gounkiValue /"\%(\\.\|[^"\\]\)*"/ contained

syntax region gounkiHeader matchgroup=gounkiRule start="---\s*$" end="^\%(---\|\.\.\.\)\s*$"
      \ keepend contains=gounkiKey,gounkiQuoted,gounkiHeaderComment
syntax match gounkiKey "^\s*[^#[:space:]][^:]*\ze:\%( \|$\)" contained
syntax match gounkiQuoted /\%(: \)\@2<=\%("\%(\\.\|[^"\\]\)*"\|'[^']*'\)/ contained
syntax match gounkiHeaderComment "\S\@1<!#.*" contained contains=@Spell

" A rule with a key under it opens a header, wherever it stands.
syntax sync match gounkiSync grouphere gounkiHeader "^---\n\ze[[:alnum:]_-]\+:\%( \|$\)"
syntax sync maxlines=1000

highlight default link gounkiMove Identifier
highlight default link gounkiSign Operator
highlight default link gounkiNumber Number
highlight default link gounkiGlyph Special
highlight default link gounkiBracket Delimiter
highlight default link gounkiResult Statement
highlight default link gounkiComment Comment
highlight default link gounkiHeaderComment Comment
highlight default link gounkiEscape SpecialChar
highlight default link gounkiCommand PreProc
highlight default link gounkiTag Delimiter
highlight default link gounkiRule Delimiter
highlight default link gounkiTagName Type
highlight default link gounkiKey Type
highlight default link gounkiHeader String
highlight default link gounkiValue String
highlight default link gounkiQuoted String

let b:current_syntax = 'gounki'
