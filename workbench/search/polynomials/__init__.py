"""Algebraic inequalities: coordinates for their domains, and the cuts that prove them."""
