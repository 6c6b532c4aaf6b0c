"""Every write. Each one goes through `writing`, which locks the event and records who did what."""
