"""Games that ship with the engine. Each is a module with build() -> Game."""
