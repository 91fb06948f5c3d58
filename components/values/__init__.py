"""Value types for components' fields: colours, shapes and vectors."""
