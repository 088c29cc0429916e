"""The installed `spacebetween` command as a real process, against the loopback Discord."""
