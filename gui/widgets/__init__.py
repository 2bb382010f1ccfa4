"""Parts that the modes share."""
