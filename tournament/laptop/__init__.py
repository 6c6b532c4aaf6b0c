"""The pages that only the browser which the launcher opened can use."""
