# The tests, the fuzzers and the benchmark.

.PHONY: test test-install test-unit test-cli test-memory fuzz fuzzer bench coverage test-threads

SANITIZE := -O1 -g -fno-omit-frame-pointer -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_SECONDS ?= 600

$(call lazy,CRITERION_LIBS,$(PKG_CONFIG) --libs criterion)
TEST_FLAGS = $(LIB_FLAGS) -Itests -Itools -DSOURCE_ROOT='"$(CURDIR)"'
SUPPORT_OBJECTS := $(call objects,$(wildcard tests/support/*.c))
UNIT_OBJECTS := $(call objects,$(sort $(wildcard tests/unit/*.c)) tools/replay/cursor.c)
DRAW_UNIT_OBJECTS := $(call objects,$(if $(WITH_DRAW),$(sort $(wildcard tests/unit/draw/*.c))))

$(BUILD)/obj/tests/%.o: tests/%.c | needs
	@mkdir -p $(@D)
	$(CC) $(TEST_FLAGS) -Wall -Wextra $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/tests/unit: $(UNIT_OBJECTS) $(DRAW_UNIT_OBJECTS) $(SUPPORT_OBJECTS) $(CORE_OBJECTS) \
		$(call objects,$(if $(DRAW_UNIT_OBJECTS),$(DRAW_SOURCES)))
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(CRITERION_LIBS) $(if $(DRAW_UNIT_OBJECTS),$(DRAW_LIBS)) $(CORE_LIBS) -lm

# Every allocation of the library goes through the test's own functions, which can make it fail.
$(BUILD)/tests/memory: $(call objects,tests/memory/memory.c) $(BUILD)/lib/libgounki.a
	@mkdir -p $(@D)
	$(LINK) $(foreach f,malloc calloc realloc strdup free,-Wl,--wrap=$f) -o $@ $^ $(CORE_LIBS)

test: test-unit test-memory test-cli ## run the tests

test-unit: $(BUILD)/tests/unit
	$<

test-memory: $(BUILD)/tests/memory
	$<

test-cli: all
	CC='$(CC)' TEST_CFLAGS='$(CFLAGS) $(LDFLAGS)' tests/cli/run.sh $(BUILD) tests/cli/*.test.sh

test-install: ## install from the tarball, the .deb and a clone, and use what was installed
	@sh tools/setup.sh install build draw test package
	@mkdir -p $(BUILD)
	tests/cli/run.sh $(BUILD) tests/install/*.test.sh

test-threads: ## run the tools on two threads under ThreadSanitizer
	$(MAKE) BUILD=$(BUILD)/threads DRAW=no CFLAGS='-O1 -g -fsanitize=thread' all
	TSAN_OPTIONS='halt_on_error=1 exitcode=66' tests/cli/run.sh $(BUILD)/threads tests/cli/threads.test.sh

$(BUILD)/fuzz: $(call objects,tests/fuzz/fuzz.c) $(SUPPORT_OBJECTS) $(CORE_OBJECTS)
	$(LINK) -fsanitize=fuzzer -o $@ $^ $(CORE_LIBS)

fuzzer:
	@sh tools/setup.sh install fuzz
	$(MAKE) BUILD=$(BUILD)/fuzz CC=clang DRAW=no CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(BUILD)/fuzz/fuzz

fuzz: all fuzzer ## fuzz each reader for FUZZ_SECONDS (600)
	tests/fuzz/run.sh $(BUILD) $(FUZZ_SECONDS)

$(BUILD)/tests/measure: $(call objects,tests/bench/measure.c)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^

bench: all $(BUILD)/tests/measure ## measure speed and memory
	@sh tools/setup.sh install bench
	tests/bench/run.sh $(BUILD)
	$(if $(WITH_DRAW),tests/bench/draw.sh $(BUILD))

coverage: ## show the line coverage of lib under the tests
	[ ! -d $(BUILD)/coverage ] || find $(BUILD)/coverage -name '*.gcda' -delete
	$(MAKE) BUILD=$(BUILD)/coverage CC=gcc CFLAGS='-O1 -g -fno-inline --coverage' test
	tests/coverage.sh $(BUILD)/coverage
