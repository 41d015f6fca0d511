"""Turns a bundle into the files that one member reads.

Text is held as `str` decoded with `surrogateescape`, so a byte that nothing here touches comes out as it went in,
whatever the file's encoding. Only `__main__` and `values` do I/O: the API previews with the same code that pods run.
"""
