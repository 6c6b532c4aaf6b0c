"""The HTTP API: JSON over the same services and permissions as the pages."""
