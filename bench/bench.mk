# `make bench` generates 10 million rows. `make bench SECTIONS=warm` runs one part.
# `make bench-peers` installs two Python packages from PyPI under build/.
BENCH_SERVER = scripts/with-server -c 'fsync = on' -c 'shared_buffers = 2GB' -c 'work_mem = 64MB' \
	-c 'max_wal_size = 8GB' -c 'max_locks_per_transaction = 256' $(STAGE)
PEERS = build/peers

bench:
	@scripts/install-packages bench
	@$(MAKE) -s $(JOBS) stage
	$(BENCH_SERVER) bench/run $(SECTIONS)

$(PEERS)/bin/mypy: bench/peers/requirements.txt
	python3 -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet --requirement $<
	@touch $@

bench-peers: stage $(PEERS)/bin/mypy
	$(PEERS)/bin/mypy --strict --follow-untyped-imports --cache-dir $(PEERS)/cache bench/peers/compile.py
	$(BENCH_SERVER) bench/peers/run $(PEERS)/bin/python

.PHONY: bench bench-peers
