"""The site with no network: its service worker, and practice deals that are played on a device."""
