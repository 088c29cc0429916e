"""From graphics to pixels."""
