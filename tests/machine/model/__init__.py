"""What ought to be so, written from the rules. It shares no code with the product, and knows nothing of Django."""
