"""The one pipeline of checks. Every command enters it through `pnp.checks.pipeline.check`."""
