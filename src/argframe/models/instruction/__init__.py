"""Instruction models, in this process or on an OpenAI-compatible server, and their prompts."""
