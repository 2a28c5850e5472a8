"""The pass before every writer, which turns what the writer cannot draw into what it can.

No writer draws a Picture or a Shadow, so each becomes a Bitmap of the size that it prints. For a press, what is
transparent becomes one too. A Bitmap names a `Recipe`; the pixels are made only as the file is written, by `Bitmaps`.
"""
