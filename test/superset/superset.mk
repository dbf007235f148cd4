# Installs Superset from PyPI, and checks the figures of a dashboard over a lens's table in a browser.
SUPERSET_VENV = build/superset

$(SUPERSET_VENV)/bin/superset: test/superset/requirements.txt
	python3 -m venv $(SUPERSET_VENV)
	$(SUPERSET_VENV)/bin/pip install --quiet --requirement $<
	@touch $@

test-superset: stage $(SUPERSET_VENV)/bin/superset
	scripts/install-packages superset
	$(SUPERSET_VENV)/bin/mypy --strict --cache-dir $(SUPERSET_VENV)/cache test/superset
	scripts/with-server $(STAGE) test/superset/run $(SUPERSET_VENV) $(BUILD)/superset.png

.PHONY: test-superset
