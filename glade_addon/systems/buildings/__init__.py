"""Buildings, each placed by a click: homes, circles, windmills, cottages, mills and jetties."""
