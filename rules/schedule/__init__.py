"""Times, zones and recurrence, and a campaign's plan for when its sessions start."""
