# What the drawing library needs and embeds, and the pictures that the README shows.

DRAW_PACKAGES := pangocairo cairo-pdf cairo-ps cairo-png libpng libjpeg zlib libutf8proc yaml-0.1 libqpdf jansson
DRAW_OTHER_LIBS := -lhyphen -lgif -ldl
DRAW_SOURCES := $(sort $(wildcard lib/draw/*/*.c lib/book/*.c lib/book/*/*.c lib/pandoc/*.c))
DRAW_COPIES := $(patsubst %,lib/base/%.c,array chars escape map slug text) \
	$(patsubst %,lib/settings/%.c,actions option settings) $(sort $(wildcard lib/language/*.c))

.PHONY: pictures test-portable

# Figures, scenes and the back ends that write text need neither cairo nor Pango. They are compiled
# without those headers, and the test links them without those libraries.
PORTABLE_OBJECTS = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(patsubst %,lib/draw/%/*.c,figure scene render)))
$(PORTABLE_OBJECTS): private DEP_CFLAGS =

test: $(if $(filter yes,$(DRAW)),test-portable)
test-portable: $(PORTABLE_OBJECTS) $(BUILD)/lib/libgounki.a
	$(call step,LINK) $(LINK) -shared $(if $(findstring sanitize,$(CFLAGS)),,-Wl,--no-undefined) \
		-o $(BUILD)/obj/portable.so $(PORTABLE_OBJECTS) $(CORE_OBJECTS) $(CORE_LIBS) -lm

# A phrase in double quotes is nearly a C string, so a built-in language is a sorted constant table.
$(BUILD)/gen/language-%.inc: grammar/languages/%.yaml
	@mkdir -p $(@D)
	$(call step,GEN) sed -e '/^\(#\|$$\)/d; s/\\_/\\u00A0/g; s/?/\\?/g' \
		-e 's/^\([a-z0-9-]*\): \(".*"\)$$/{"\1", \2},/' $< | LC_ALL=C sort > $@

$(BUILD)/obj/lib/language/language.o: $(patsubst grammar/languages/%.yaml,$(BUILD)/gen/language-%.inc,$(wildcard grammar/languages/*.yaml))

$(BUILD)/gen/qpdf-soname.inc: | needs
	@mkdir -p $(@D)
	$(call step,GEN) objdump -p "$$($(PKG_CONFIG) --variable=libdir libqpdf)/libqpdf.so" | \
		sed -n 's/^ *SONAME *\(.*\)/"\1"/p' | grep . > $@

$(BUILD)/obj/lib/draw/cairo/prepress.o: $(BUILD)/gen/qpdf-soname.inc

pictures: $(addprefix $(BUILD)/bin/gounki-,analyse diagram book) ## redraw the README's pictures (needs pdftoppm)
	@mkdir -p samples/pictures
	$(BUILD)/bin/gounki-diagram --ply 13w --size 90mm --caption 'After {move}' \
		-o samples/pictures/diagram.svg samples/2003-beta-test.gkr
	$(BUILD)/bin/gounki-analyse -o $(BUILD)/analysed.gkr samples/2003-beta-test.gkr
	$(BUILD)/bin/gounki-diagram --graph --size 110mm -o samples/pictures/graph.svg $(BUILD)/analysed.gkr
	$(BUILD)/bin/gounki-book -o $(BUILD)/booklet.pdf samples/learn-gounki.md
	pdftoppm -r 96 -gray -png -singlefile $(BUILD)/booklet.pdf samples/pictures/booklet
