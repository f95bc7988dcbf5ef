# The parts of the web page's script, beside page.js.

$(BUILD)/obj/lib/draw/book/html.o: $(foreach part,board game puzzle,$(BUILD)/gen/page.$(part).js.inc)
