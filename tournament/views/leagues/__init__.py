"""Leagues, as staff and the public see them."""
