"""Load, batch, train, predict and generate: the only package that knows devices and precision."""
