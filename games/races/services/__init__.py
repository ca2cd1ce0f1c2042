"""Every change to a race goes through `lifecycle.lock_race`, so no process owns one."""
