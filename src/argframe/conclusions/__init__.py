"""Framed conclusion generation (Heinisch et al. 2022)."""
