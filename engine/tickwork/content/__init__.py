"""Assets: finding, loading and storing images, sounds, fonts, maps and stories."""
