"""The pictures: a diagram goes in, and a PNG or a GIF comes out.

Importing this package does not load Pillow. `draw`, `animate` and `font_support` are in `bot.maps.drawing`, which
does, so import that when the first picture is wanted.

A layout (`layouts/`) turns a diagram into a `Canvas` of graphics, and `painting` turns graphics into pixels. Points are
complex numbers, in pixels, with y downwards. Every picture is 800 pixels wide and no lettering is under 22, so that it
reads at half size. Colour never carries a fact alone.
"""
