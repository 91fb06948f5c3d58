"""How a sprite is laid out for the GPU. The packing loops and the shaders share these numbers.

An instance is one entry of four words in each of three arrays. Most sprites need only the first,
which keeps a crowd's upload small; flags say which of the others to read.

    core:  x, y (floats, in world pixels from the view's centre), frame number and flags, RGBA
    shape: scale across, scale down, angle in degrees, an effect's amount (floats)
    extra: anchor x, anchor y (floats), the clip's left and top, its right and bottom (16 bits each)
"""

FRAME_MASK = (1 << 21) - 1
MULTIPLIES = 1 << 21
"""Not for the shader: it needs a draw call with another blend function."""
SHAPED, ANCHORED, CLIPPED, FLIP_X, FLIP_Y, FILLED, ADDS = (1 << bit for bit in range(22, 29))
CRISP = 1 << 29
"""Kept on whole pixels while it is upright, as text must be."""
TILED = 1 << 30
"""A cell of a grid, whose edges are not smoothed, so that no seam shows."""
AFFECTED = 1 << 31
"""Painted through its draw call's effect. Others may share that call, and are painted plain."""

LINE = FRAME_MASK
"""In place of a frame number: a cell of a line. Its x and y are its centre in the target's pixels,
and its shape starts with two words, where its list of segments starts and stops."""
CELL = 32
"""The side of such a cell."""

IMAGE, PIECES, BOX, DISC, POLYGON = range(5)
"""The kinds of frame."""

ROW = 2048
"""Entries in a row of a table's texture."""
PAGE = 2048
"""The side of a page of the atlas."""
PIECE = 512
"""The longest side of a picture that is kept whole."""
MIPMAP_STEP = 4
"""How many times shorter each mipmap's sides are than the last's. The shader averages the rest."""
LEAST_MIPMAPPED = 33
"""A picture has a further mipmap if one of its sides is this long."""

CONSTANTS = {name: value for name, value in dict(globals()).items() if name.isupper()}
"""Each shader has these, as unsigned numbers with an underscore in front."""
