# The commands go beside the server's programs, and dst-sidecar's parts beside the library.
COMMANDS = dst-sidecar dst-project
SIDECAR_DIR = $(pkglibdir)/dst-sidecar
RESOLVE_CONNECTION = $(BUILD)/pg$(PG_MAJOR)/resolve-connection
# Debian and Red Hat keep the server's programs off the PATH, so links go here. Empty for none.
COMMAND_DIR ?= $(if $(filter /usr/lib/postgresql/% /usr/pgsql-%,$(bindir)),/usr/local/bin)

$(RESOLVE_CONNECTION): sidecar/resolve_connection.cpp
	@mkdir -p $(@D)
	$(CXX) $(COMMON_FLAGS) -isystem $(includedir) $< $(LDFLAGS) $(libpq) $(rpath) -o $@

all: $(RESOLVE_CONNECTION)
install: install-commands
uninstall: uninstall-commands

install-commands: $(RESOLVE_CONNECTION)
	$(MKDIR_P) '$(DESTDIR)$(bindir)' '$(DESTDIR)$(SIDECAR_DIR)'
	$(INSTALL_SCRIPT) $(addprefix scripts/,$(COMMANDS)) '$(DESTDIR)$(bindir)/'
	$(INSTALL_PROGRAM) $(RESOLVE_CONNECTION) '$(DESTDIR)$(SIDECAR_DIR)/'
	$(INSTALL_DATA) sidecar/*.sql '$(DESTDIR)$(SIDECAR_DIR)/'
ifneq ($(COMMAND_DIR),)
	$(MKDIR_P) '$(DESTDIR)$(COMMAND_DIR)'
	ln -sf $(addprefix $(bindir)/,$(COMMANDS)) '$(DESTDIR)$(COMMAND_DIR)/'
endif

# A link may since have been pointed at another version's command.
uninstall-commands:
	rm -rf '$(DESTDIR)$(SIDECAR_DIR)'
	for command in $(COMMANDS); do \
		link='$(DESTDIR)$(COMMAND_DIR)'/$$command; \
		rm -f '$(DESTDIR)$(bindir)'/$$command; \
		[ "$$(readlink "$$link")" != '$(bindir)'/$$command ] || rm "$$link"; \
	done

.PHONY: install-commands uninstall-commands
