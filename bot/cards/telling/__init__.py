"""The log told as a story: sessions, scenes and beats."""
