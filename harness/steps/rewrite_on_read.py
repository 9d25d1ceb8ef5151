"""Rewrites a file in place, in the clock tick in which somebody reads it.

It keeps the file's timestamps at the present until the reader closes it. Usage: FILE TEXT
"""
import ctypes
import os
import select
import sys

IN_CLOSE_NOWRITE = 0x10

path, text = map(os.fsencode, sys.argv[1:])
libc = ctypes.CDLL(None)
events = libc.inotify_init()
if events < 0 or libc.inotify_add_watch(events, path, IN_CLOSE_NOWRITE) < 0:
    sys.exit("inotify is not available")
file = os.open(path, os.O_WRONLY)

if os.fork() == 0:
    os.closerange(0, 3)
    while not select.select([events], [], [], 0.0002)[0]:
        os.utime(file)
    os.pwrite(file, text, 0)
