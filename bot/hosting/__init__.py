"""What a host needs beside the game: a log that is safe to share, a health check, and a check-up."""
