"""Hot reloading of code and assets, for `--watch`."""
