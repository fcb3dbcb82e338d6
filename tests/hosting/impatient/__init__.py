"""The site with short limits, and a few routes that misbehave."""
