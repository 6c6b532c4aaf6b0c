"""An event's pictures. They are rows of the database, so that backups and archives hold them."""
