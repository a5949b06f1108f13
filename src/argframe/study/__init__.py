"""The papers' human studies: item sampling, the raters' packets, and the analysis of ratings."""
