"""Routes: curves with stops, and the keys and strips that fly a creature along one."""
