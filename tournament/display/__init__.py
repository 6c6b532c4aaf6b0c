"""What pages show, worked out from models and standings. Nothing here writes."""
