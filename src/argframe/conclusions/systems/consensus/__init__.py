"""The system `best`: sample many conclusions, verify them, and select by consensus and frame."""
