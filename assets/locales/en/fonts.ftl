## `record --font`.

cli-record-font = Draw text in this .ttf, .otf or .ttc font. The built-in fonts draw what it lacks
record-font-needs-pixels = --font is only for .png, .gif and .mp4; in the other formats, the viewer chooses the font
font-unreadable = cannot read the font { $path }: { $reason }; --font takes a font's file, and not its name
font-too-large = the font { $path } is larger than { $mebibytes } MiB
font-is-for-the-web = { $path } is a compressed web font (WOFF); give the .ttf or .otf file of the same font
font-invalid = { $path } is not a TrueType or OpenType font (.ttf, .otf or .ttc), or it is damaged
font-has-no-letters = { $path } has no outlines of letters; it is damaged, or holds only bitmaps, emoji or icons
