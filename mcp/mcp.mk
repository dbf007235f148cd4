# The MCP server's tests and type check. Building and installing the extension uses none of this.
MCP_VENV = build/mcp
MCP_SOURCES := $(shell find mcp/src -type f -not -name '*.pyc')

$(MCP_VENV)/pinned: mcp/requirements.txt
	python3 -m venv --clear $(MCP_VENV)
	$(MCP_VENV)/bin/pip install --quiet --no-compile --requirement $<
	@touch $@

# Through a wheel, so that the tests see what a user gets.
$(MCP_VENV)/bin/dst-mcp: $(MCP_VENV)/pinned mcp/pyproject.toml $(MCP_SOURCES)
	$(MCP_VENV)/bin/pip install --quiet --no-index --no-build-isolation ./mcp
	@touch $@

test-mcp: stage $(MCP_VENV)/bin/dst-mcp
	scripts/with-server $(STAGE) $(MCP_VENV)/bin/python -m unittest discover --start-directory mcp/test

lint-mcp: $(RUFF) $(MCP_VENV)/pinned
	@$(RUFF) check --quiet --no-cache mcp
	@$(RUFF) format --check --quiet --no-cache mcp
	@$(MCP_VENV)/bin/mypy --strict --no-error-summary --cache-dir $(MCP_VENV)/cache mcp/src

.PHONY: test-mcp lint-mcp
