" Runs gounki-check on the file, and puts its diagnostics in the quickfix list.
if exists('current_compiler')
  finish
endif
let current_compiler = 'gounki'

if exists(':CompilerSet') != 2
  command -nargs=* CompilerSet setlocal <args>
endif

let s:cpoptions = &cpoptions
set cpoptions&vim

CompilerSet makeprg=gounki-check\ -q\ --color\ never\ $*\ --\ %:S
" The columns count characters, so %v fits them better than the bytes of %c.
CompilerSet errorformat=
      \%-G%\\s%#%\\d%#\ \|%.%#,
      \%f:%l:%v:\ %trror:\ %m,
      \%f:%l:%v:\ %tarning:\ %m,
      \%f:%l:%v:\ %tote:\ %m

let &cpoptions = s:cpoptions
unlet s:cpoptions
