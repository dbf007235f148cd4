# How C++ is compiled. Most of a file's compile time goes on headers and templates that its
# neighbours repeat, so the library headers are precompiled, and a few neighbours make one unit.
# An object is named for its unit: build/core/src/gate/gates+state.o holds those two files.

# More files a unit make a cold build quicker, and an edit slower.
UNIT_FILES ?= 8

space := $() $()

# $(call units,FOLDER): its units, as paths with no suffix.
units = $(addprefix $(1)/,$(call grouped,$(basename $(notdir $(sort $(wildcard $(1)/*.cpp))))))
grouped = $(if $(1),$(subst $(space),+,$(wordlist 1,$(UNIT_FILES),$(1))) \
	$(call grouped,$(wordlist 2,$(words $(1)),$(wordlist $(UNIT_FILES),$(words $(1)),$(1)))))

# $(call objects,KIND,FOLDERS)
objects = $(foreach folder,$(2),$(patsubst %,$(BUILD)/$(1)/%.o,$(call units,$(folder))))

# $(call sources,UNIT)
sources = $(patsubst %,$(dir $(1))%.cpp,$(subst +, ,$(notdir $(1))))

# $(call as_one,SOURCES): the compiler's arguments for reading them all.
as_one = $(addprefix -include ,$(filter-out $(lastword $(1)),$(1))) $(lastword $(1))

# $(call compile_rules,KIND,FLAGS_VARIABLE,HEADERS): makes the objects under $(BUILD)/KIND.
define compile_rules
$(BUILD)/$(1)/precompiled.h: $(3)
	@mkdir -p $$(@D)
	@cat $$^ | grep '^.include' > $$@

$(BUILD)/$(1)/precompiled.h.gch: $(BUILD)/$(1)/precompiled.h
	$$(CXX) $$($(2)) -x c++-header $$< -o $$@

$(BUILD)/$(1)/%.o: $$$$(call sources,$$$$*) $(BUILD)/$(1)/precompiled.h.gch
	@mkdir -p $$(@D)
	$$(CXX) $$($(2)) -MMD -MP -include $(BUILD)/$(1)/precompiled.h \
		$$(call as_one,$$(call sources,$$*)) -c -o $$@
endef

.SECONDEXPANSION:
