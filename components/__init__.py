"""The built-in components: data and its validation, no behaviour."""
