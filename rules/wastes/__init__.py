"""The Wastes. Every distance is exact, and only a GM's edit ever shrinks one."""
