"""Tables of numbers as small files. docs/reference/export-format.md describes them. No bpy."""
