# The tests that need a publisher's tools.

.PHONY: test-publish

test-publish: all ## compile the TeX, read the PDF and drive the web page (installs what it needs)
	@sh tools/setup.sh install publish
	tests/cli/run.sh $(BUILD) tests/publish/*.test.sh
