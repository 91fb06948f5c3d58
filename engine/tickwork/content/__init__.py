"""Class data: the art and other content that state refers to by name."""
