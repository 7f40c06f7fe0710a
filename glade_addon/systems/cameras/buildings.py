"""How tall the search for cameras takes each kind of building to be."""

# In metres, at size 1.
HEIGHTS = {
    "home": 3.5,
    "circle": 2.0,
    "windmill": 15.0,
    "cottage": 6.0,
    "water_mill": 6.5,
    "lighthouse": 15.0,
    "jetty": 1.0,
}
