"""The system `best`: an instruction model proposes wordings, and a verifier and the detector select one."""
