"""Far plants as impostors: a last level of detail, whose material reads baked views."""
