# What the drawing library embeds, and the pictures that the README shows.

.PHONY: pictures

$(BUILD)/gen/page.%.inc: lib/draw/book/page.%
	@mkdir -p $(@D)
	od -An -v -tx1 $< | sed "s/ \([0-9a-f][0-9a-f]\)/'\\\\x\1',/g" > $@

$(BUILD)/obj/lib/draw/book/html.o: $(BUILD)/gen/page.css.inc $(BUILD)/gen/page.js.inc
