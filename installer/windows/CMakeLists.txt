# The programs' icon, version information and manifest.
