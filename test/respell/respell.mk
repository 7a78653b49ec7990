$(BUILD)/respell: $(call objects_of,$(wildcard test/respell/*.c)) $(LIBRARY)
	$(LINK)

test-respell: $(BUILD)/respell
