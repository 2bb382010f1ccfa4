"""The one version number: the package, the command, About and each build read it here."""

VERSION = "1.3.0"
