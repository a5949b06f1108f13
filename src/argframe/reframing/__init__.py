"""Argument reframing with ENTRUST (Chakrabarty et al. 2021)."""
