# cmake -DSYMBOL=... -DTEXT=FILE -DSOURCE=FILE -P Embed.cmake writes a C++ source that holds a text file.
file(READ ${TEXT} text)
file(WRITE ${SOURCE} "extern \"C\" const char ${SYMBOL}[] = R\"cardo_embedded(${text})cardo_embedded\";\n")
