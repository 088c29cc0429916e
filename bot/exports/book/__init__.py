"""The book of a campaign. `contents` reads it from the log once, for both `page` and the Markdown chronicle to set."""
