"""Work that is slow or unasked: drawing maps, keeping boards, starting sessions and erasing."""
