"""The tools that keep the catalogues in `data/locales` in step with the English. They are not part of the wheel."""
