# The files of the HTML view become initialisers of C arrays.
$(BUILD)/src/views/html.o: $(patsubst %,$(GENERATED)/page.%.bytes,html css js)

$(GENERATED)/%.bytes: src/views/page/%
	@mkdir -p $(@D)
	od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@
