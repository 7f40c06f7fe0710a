"""The sea: a pond that goes on to the horizon, with surf, and rock on its steep shores."""
