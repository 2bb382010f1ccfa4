"""`run` plays systems on a log, `ranking` places each among simulated sessions, and `report` tells both."""
