"""An event's public pages as plain files, which need neither a server nor a network."""
