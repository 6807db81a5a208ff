"""Find the products on any web page and read their prices."""
