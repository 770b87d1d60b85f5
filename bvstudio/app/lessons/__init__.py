"""Following a lesson, and making one."""
