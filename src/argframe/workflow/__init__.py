"""The interface between the rules and the library: the run's config, fetching, reruns, reuse and jobs."""
