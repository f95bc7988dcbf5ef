" Game records in the native notation: see gounki-record(5).
autocmd BufNewFile,BufRead *.gkr setfiletype gounki
