"""The values that components' fields hold."""
