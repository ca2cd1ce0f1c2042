"""Every change to a race goes through `settling.changing`, so no process owns one."""
